// Barriers, and the coordinates of cooperative groups.
#include "checks/engine/Models.h"
#include "checks/models/Devices.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The group that a call is about, as the program names its type.
const CXXRecordDecl *groupOf(const Invocation &Call) {
  const Expr *Group = Call.Object.Expr;
  if (!Group && !classOf(Call) && !Call.Arguments.empty())
    Group = Call.Arguments.front().Expr;
  if (!Group)
    return classOf(Call);
  QualType Type = Group->IgnoreParenImpCasts()->getType();
  return (Type->isPointerType() ? Type->getPointeeType() : Type)
      ->getAsCXXRecordDecl();
}

/// The threads of a tile, whose class or its base has that as first argument.
std::optional<int64_t> tileSizeOf(const CXXRecordDecl *Group) {
  const auto *Tile =
      dyn_cast_if_present<ClassTemplateSpecializationDecl>(Group);
  if (!Tile || !nameOf(Tile).contains("tile") ||
      Tile->getTemplateArgs()[0].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
}

/// Whether the type of a tile says that it was cut from the block itself.
bool isPartOfBlock(const CXXRecordDecl *Group) {
  const TemplateArgumentList &Arguments =
      cast<ClassTemplateSpecializationDecl>(Group)->getTemplateArgs();
  return Arguments.size() > 1 &&
         Arguments[1].getKind() == TemplateArgument::Type &&
         nameOf(Arguments[1].getAsType()->getAsCXXRecordDecl()) ==
             "thread_block";
}

class Group {
public:
  Group(Engine &Eng, const Invocation &Call)
      : Eng(Eng), Call(Call), Threads(*Eng.Kernels.Threads),
        Class(groupOf(Call)), Tile(tileSizeOf(Class)) {}

  std::optional<Value> call();

private:
  const Term *compute(BinaryOperatorKind Operator, const Term *A,
                      const Term *B) {
    return Eng.Numbers.binary(Operator, A, B, Type);
  }
  const Term *count(const Geometry::Triple &Sizes) {
    return compute(BO_Mul, compute(BO_Mul, Sizes[0], Sizes[1]), Sizes[2]);
  }
  const Term *rank(const Geometry::Triple &Index,
                   const Geometry::Triple &Sizes) {
    const Term *Rank = Index[2];
    for (int Axis : {1, 0})
      Rank = compute(BO_Add, compute(BO_Mul, Rank, Sizes[Axis]), Index[Axis]);
    return Rank;
  }
  const Term *numberOf(llvm::StringRef Name);
  Value dimensions(const Geometry::Triple &Each);

  Engine &Eng;
  const Invocation &Call;
  const Geometry &Threads;
  const CXXRecordDecl *Class;
  std::optional<int64_t> Tile;
  IntType Type = nameOf(Class) == "grid_group" ? UInt64 : UInt32;
};

const Term *Group::numberOf(llvm::StringRef Name) {
  const Term *Size = count(Threads.BlockDim);
  const Term *Rank = rank(Threads.ThreadIdx, Threads.BlockDim);
  if (Tile && Name == "meta_group_rank" && isPartOfBlock(Class))
    return compute(BO_Div, Rank, Eng.Numbers.constant(*Tile));
  if (Tile) {
    Size = Eng.Numbers.constant(*Tile);
    Rank = compute(BO_Rem, Rank, Size);
  } else if (nameOf(Class) == "grid_group") {
    Rank = compute(
        BO_Add, compute(BO_Mul, rank(Threads.BlockIdx, Threads.GridDim), Size),
        Rank);
    Size = compute(BO_Mul, count(Threads.GridDim), Size);
  } else if (nameOf(Class) != "thread_block") {
    return nullptr;
  }
  return Name == "thread_rank"               ? Rank
         : isOneOf(Name, "size num_threads") ? Size
                                             : nullptr;
}

Value Group::dimensions(const Geometry::Triple &Each) {
  Value Made = Eng.Births.temporary(Call.expr()->getType(), Contents::Opaque);
  for (auto [Axis, Number] : llvm::enumerate(Each))
    Eng.Typed.store(displaced(Made, static_cast<int64_t>(4 * Axis)),
                    Eng.AST.UnsignedIntTy, number(Number));
  return Made;
}

std::optional<Value> Group::call() {
  llvm::StringRef Name = nameOf(Call.Callee);
  bool IsBlock = nameOf(Class) == "thread_block";
  if (Name == "sync") {
    Eng.Events.barrier(Call.At,
                       IsBlock || nameOf(Class) == "grid_group" ? Barrier::Block
                       : Tile <= devices::WarpSize && Tile ? Barrier::Warp
                                                           : Barrier::Unknown);
    return Value();
  }
  if (const Term *Number = numberOf(Name))
    return number(Number);
  if (IsBlock &&
      isOneOf(Name, "thread_index group_index group_dim dim_threads"))
    return dimensions(Name == "thread_index"  ? Threads.ThreadIdx
                      : Name == "group_index" ? Threads.BlockIdx
                                              : Threads.BlockDim);
  return std::nullopt;
}

} // namespace

std::optional<Value> callGroup(Engine &Eng, const Invocation &Call) {
  llvm::StringRef Name = nameOf(Call.Callee), Library = libraryOf(Call.Callee);
  if (Library == "cooperative_groups") {
    if (std::optional<Value> Result = Group(Eng, Call).call())
      return Result;
    // Naming a group waits for nobody.
    if (isa<CXXConstructorDecl>(Call.Callee) || Name.starts_with("this_") ||
        Name.starts_with("meta_group"))
      return std::nullopt;
  }
  if (Name.starts_with("__syncthreads"))
    Eng.Events.barrier(Call.At, Barrier::Block);
  else if (Library.empty() &&
           (Name == "__syncwarp" || Name.ends_with("_sync")) &&
           !Name.contains("bar"))
    Eng.Events.barrier(Call.At, Barrier::Warp);
  else if ((!Library.empty() && Library != "std") || Name.contains("bar") ||
           Name.contains("fence") || Name.contains("wait"))
    Eng.Events.barrier(Call.At, Barrier::Unknown);
  return std::nullopt;
}

} // namespace cuda_tidy
