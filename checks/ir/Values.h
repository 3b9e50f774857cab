// Places in a run, the memory that it deals in, and the values that lead there.
#pragma once

#include "checks/ir/Api.h"
#include "checks/ir/PathCondition.h"

// The layers above look into the AST; this one only carries pointers to it.
namespace clang {
class CallExpr;
class Expr;
class FunctionDecl;
class UnaryOperator;
class ValueDecl;
} // namespace clang

namespace cuda_tidy {

/// A function, as reached by one chain of calls.
struct Frame {
  const clang::FunctionDecl *Function = nullptr;
  /// Null for the function that the run started from.
  const Frame *Caller = nullptr;
  /// The call, construction or launch; for a destructor, what triggers it.
  const clang::Stmt *Call = nullptr;
  bool OnDevice = false;
  unsigned Depth = 0;

  const Frame &root() const { return Caller ? Caller->root() : *this; }
  /// Whether Outer is this frame or one of its callers.
  bool isWithin(const Frame *Outer) const {
    return this == Outer || (Caller && Caller->isWithin(Outer));
  }
};

/// A point in a run.
struct Site {
  const clang::Stmt *Stmt = nullptr;
  const Frame *In = nullptr;
  /// Rises through the log. Within a run, earlier code has a lower number.
  unsigned Order = 0;
  PathCondition Path = nullptr;

  explicit operator bool() const { return Stmt; }
};

struct TensorMemory;

/// One object in memory. Regions of different runs are different regions.
struct Region {
  enum Form : uint8_t {
    Variable,
    Temporary,
    Literal,
    Allocation,
    /// Whatever a pointer that the run was given points to. Its space is known
    /// only if every assignment to that member or global agrees.
    Input,
    Handle, ///< A stream, an event, a graph or a library's state.
    Code,   ///< A function.
  };
  Form Is = Input;
  Space In = Space::Unknown;
  Family From = Family::Unknown;
  /// The variable or function. For an allocation or an input, the variable or
  /// field that first held the pointer, if there is one.
  const clang::ValueDecl *Decl = nullptr;
  /// The allocation or the declaration statement. It can be in another run, or
  /// be the call of a function that another file defines.
  Site Origin;
  /// The allocator, if Origin is a call in the API table.
  const api::Function *Allocator = nullptr;
  /// In bytes; null if unknown.
  const Term *Size = nullptr;
  /// It starts with indeterminate contents.
  bool StartsUninitialized = false;
  /// cudaHostRegister pins it, so In is Pinned although From is not CudaHost.
  bool IsRegistered = false;
  /// The Order from which code that the run cannot see may reach it.
  std::optional<unsigned> EscapesAt;
  /// A pointer to it was put where other functions or a kernel can find it.
  bool IsShared = false;
  /// Its space is that of every assignment to Decl, not of one that was seen.
  bool IsPresumed = false;
  /// The numeric value of a pointer to its start, once code has asked for it.
  const Term *Address = nullptr;
  /// Not null for the elements of a PyTorch tensor.
  const TensorMemory *Tensor = nullptr;
  unsigned Id = 0;
};

/// A value was passed as an argument.
struct Handoff {
  const clang::Expr *Argument;
  const Frame *Callee;
  const Handoff *Previous;
  /// It is the object of a method call.
  bool IsObject = false;
};

struct Choice;

struct Value {
  enum Form : uint8_t { Unknown, Uninitialized, Null, Pointer, Number };
  Form Is = Unknown;
  /// False if a pointer leads to one of several regions. They then share
  /// Target's space and family, and nothing else about Target applies.
  bool IsExact = true;
  /// It was logged while Target was pageable, whatever pins that later.
  bool WasPageable = false;
  /// Unless this holds, the pointer is null or was never set.
  const Term *IfSet = nullptr;
  /// The pointer is Offset bytes into Target, plus Index bytes where that is
  /// not null. Index is a multiple of Stride.
  const Region *Target = nullptr;
  int64_t Offset = 0;
  const Term *Index = nullptr;
  uint32_t Stride = 0;
  /// The value of a Number.
  const Term *Amount = nullptr;
  /// The variable or field that a pointer is the address of, or of an element
  /// of. For Null and Uninitialized, the one that the value was first read
  /// from.
  const clang::ValueDecl *Names = nullptr;
  /// The `&x` that made the pointer, if nothing has moved it since.
  const clang::UnaryOperator *AddressOf = nullptr;
  /// The most recent call that passed it; see blame() in PathNotes.h.
  const Handoff *Passed = nullptr;
  /// For the analysis: what it would be on either side of a condition.
  const Choice *Depends = nullptr;

  Space space() const {
    if (!Target)
      return Space::Unknown;
    return WasPageable && Target->In == Space::Pinned ? Space::Pageable
                                                      : Target->In;
  }
  Family family() const { return Target ? Target->From : Family::Unknown; }
  /// The one region that it points into, or null.
  const Region *region() const { return IsExact ? Target : nullptr; }
  std::optional<int64_t> known() const {
    return Amount ? Amount->Known : std::nullopt;
  }
  bool isUnset() const { return Is == Null || Is == Uninitialized; }
  /// Whether it certainly points past the start of its region.
  bool isInterior() const {
    return Is == Pointer && Offset + (Index ? Index->Range.Lo : 0) > 0;
  }
};

/// In bytes from the start of its region.
inline const Term *offsetOf(Terms &Numbers, const Value &Pointer) {
  const Term *Fixed = Numbers.constant(Pointer.Offset);
  return Pointer.Index ? Numbers.binary(clang::BO_Add, Pointer.Index, Fixed)
                       : Fixed;
}

} // namespace cuda_tidy
