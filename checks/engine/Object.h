// Regions and values as the analysis handles them.
#pragma once

#include "checks/ir/Events.h"
#include "clang/AST/Expr.h"

namespace cuda_tidy {

/// A region, with what the analysis keeps to itself.
struct Object : Region {
  /// Unseen code or an unknown pointer may change its contents.
  bool IsExposed = false;
  /// Something releases it or holds on to it, so it is no leak.
  bool IsKept = false;
  /// It stands for whichever of two allocations a pointer leads to.
  bool IsEither = false;
  /// A temporary that became a variable or a member, and dies as that.
  bool IsAdopted = false;
  /// A local or a temporary of device code.
  bool IsDeviceLocal = false;
  /// For a stream: see Lane::Blocks.
  std::optional<bool> Blocks;
  /// It stands for the handles that a loop creates.
  bool IsMany = false;
  /// How many pointers to it lie where they outlive the run.
  unsigned Holders = 0;
  /// For IsEither: the two.
  std::array<const Object *, 2> Among = {};
  /// For an input: the pointer to it is the argument at this position, or lies
  /// at ParentOffset in Parent.
  std::optional<int> Argument;
  const Object *Parent = nullptr;
  int64_t ParentOffset = 0;
  /// For a global in host memory: its name in summaries.
  llvm::StringRef SharedName;
  /// Its exact class, where that is known.
  const clang::CXXRecordDecl *Class = nullptr;
  /// The construction that made it as a copy for a by-value parameter.
  const clang::Expr *CopiedBy = nullptr;
  /// Who decided whether a pointer to an input is null.
  enum Origin AddressFrom = Origin::Address;
  /// The device that was current when it was allocated.
  const Term *Device = nullptr;

  /// A pointer to it is stored in this variable or field.
  void noteHolder(const clang::ValueDecl *Holder) {
    if (!Decl && Is != Temporary)
      Decl = Holder;
  }

  void presumeLike(const Region &Example) {
    IsPresumed = true;
    In = Example.In;
    From = Example.From;
    Origin = Example.Origin;
    Allocator = Example.Allocator;
    IsRegistered = Example.IsRegistered;
  }
};

/// Every region is an Object, and the run that made it may still change it.
inline Object &objectOf(const Region &Described) {
  return const_cast<Object &>(static_cast<const Object &>(Described));
}

/// A value that is one thing where Condition holds and another where not.
struct Choice {
  const Term *Condition;
  Value IfTrue, IfFalse;
};

inline Value valueOfForm(Value::Form Is) {
  Value Made;
  Made.Is = Is;
  return Made;
}

inline Value pointerTo(const Region &Target,
                       const clang::ValueDecl *Names = nullptr) {
  Value Made = valueOfForm(Value::Pointer);
  Made.Target = &Target;
  Made.Names = Names;
  return Made;
}

inline Value number(const Term *Amount) {
  Value Made = valueOfForm(Value::Number);
  Made.Amount = Amount;
  return Made;
}

/// The pointer moved by a number of bytes, to an unnamed or a named place.
inline Value displaced(Value Pointer, int64_t Bytes,
                       const clang::ValueDecl *Names = nullptr) {
  // No object is this large, and sums of such offsets cannot overflow.
  constexpr int64_t Far = int64_t{1} << 48;
  if (Pointer.Is == Value::Number || Bytes <= -Far || Bytes >= Far ||
      std::abs(Pointer.Offset) >= Far)
    return {};
  Pointer.Offset += Bytes;
  // The sides of a choice between spaces move with it; see chosen().
  if (Pointer.Is != Value::Unknown)
    Pointer.Depends = nullptr;
  Pointer.AddressOf = nullptr;
  if (Pointer.Is == Value::Pointer && Names)
    Pointer.Names = Names;
  return Pointer;
}

/// What a value with a Choice is on one side of its condition.
Value chosen(Terms &Numbers, const Value &Either, bool Holds);

bool isSame(const Value &A, const Value &B);
/// A stride that reaches both pointers from the first one's offset.
uint32_t commonStride(const Value &A, const Value &B);

inline bool belongsToCuda(const Region *Each) {
  return Each->In > Space::Pageable || Each->Is == Region::Handle ||
         Each->Tensor;
}

} // namespace cuda_tidy
