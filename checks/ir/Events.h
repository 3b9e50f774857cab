// What the analysis knows about a translation unit: a log of the things that
// its code does to memory. Checks read the log and never track pointers.
//
// Each host function is run once with unknown inputs. A run follows calls and
// kernel launches into their bodies, and goes round a loop two or three times.
// One expression can therefore appear many times in the log, once for each way
// of reaching it. What an entry states is true whenever that way is taken;
// where paths disagree, the value is unknown.
#pragma once

#include "checks/ir/Api.h"
#include "checks/ir/Term.h"
#include <deque>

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

  explicit operator bool() const { return Stmt; }
};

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
    Handle, ///< A stream, an event or a generator.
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
  /// On some paths the pointer is null or was never set.
  bool MayBeNull = false;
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

  Space space() const { return Target ? Target->In : Space::Unknown; }
  Family family() const { return Target ? Target->From : Family::Unknown; }
  /// The one region that it points into, or null.
  const Region *region() const { return IsExact ? Target : nullptr; }
  std::optional<int64_t> known() const {
    return Amount ? Amount->Known : std::nullopt;
  }
  bool isUnset() const { return Is == Null || Is == Uninitialized; }
  /// Whether it certainly points past the start of its region.
  bool isInterior() const;
};

/// How a region came to be released.
struct Released {
  Site At;
  bool ByReset = false;
  /// The by-value argument whose destructor released what the original owns.
  const clang::Expr *ByCopy = nullptr;
  /// What the call returned. Where that is not zero, it released nothing.
  const Term *Status = nullptr;
};

/// Device work on pinned or managed memory that nothing has waited for.
struct PendingWork {
  /// The launch or the call, in host code.
  Site At;
  /// Its stream argument. Null for the default stream, or a library's stream.
  const clang::Expr *StreamArgument = nullptr;
  Value Stream;
  bool Writes = false;
};

/// Memory is read or written. Logged for every pointer whose region is known
/// (inputs included), and for null and uninitialized pointers. Of the accesses
/// that name a host variable directly, only writes are logged.
struct Access {
  /// The lvalue (`*p`, `p[i]`, `p->x`, `r`), the argument of a library call, or
  /// the object of a method whose body is not followed.
  Site At;
  Value Pointer;
  Agent By = Agent::Host;
  bool Reads = false;
  bool Writes = false;
  /// The call or construction whose argument At is, and its entry in the table.
  const clang::Expr *Call = nullptr;
  const api::Function *Entry = nullptr;
  /// The number of bytes; null if unknown.
  const Term *Bytes = nullptr;
  /// The access is to element `i` of Pointer.Stride bytes, where `i < Bound`
  /// holds by a loop's or an `if`'s condition.
  const Term *Bound = nullptr;
  /// For an access in a kernel: the launch. Pointer.Passed leads to its
  /// argument, also for a pointer that the kernel found inside the argument.
  Site Launch;
  std::optional<Released> AfterRelease;
  /// For a host access: work that it races with. Given once for that work.
  std::optional<PendingWork> Races;
};

/// Host code makes a call that is in the API table.
struct ApiCall {
  Site At;
  const clang::CallExpr *Expr = nullptr;
  const api::Function *Entry = nullptr;
  struct Operand {
    api::Role Role;
    /// The argument. For an operand found inside Parameters, that argument.
    const clang::Expr *Expr;
    Value Is;
    /// What the memory it points to held, if that is a known pointer.
    Value Pointee;
  };
  llvm::SmallVector<Operand, 6> Operands;
  /// What an allocator made.
  const Region *Allocated = nullptr;

  /// The value of the first operand with this role; unknown without one. A
  /// Symbol is given as the address that the runtime receives.
  Value value(api::Role Wanted) const;
  const Operand *operand(api::Role Wanted) const;
  /// The argument with this role, or null. It may be a default argument.
  const clang::Expr *argument(api::Role Wanted) const;
};

/// Host code releases memory.
struct Release {
  /// The call, the delete expression, or the construction of a smart pointer
  /// whose deleter will do it.
  Site At;
  /// The pointer as written there; null if a library passes it.
  const clang::Expr *Argument = nullptr;
  Value Pointer;
  /// The family that this way of releasing is meant for.
  Family As = Family::Unknown;
  const api::Function *Entry = nullptr;
  std::optional<Released> AfterRelease;
};

/// A kernel is launched with <<<...>>>.
struct Launch {
  Site At;
  llvm::SmallVector<Value, 4> Arguments;
};

template <class Entry>
auto entriesFor(
    const llvm::DenseMap<const Region *, std::vector<const Entry *>> &Index,
    const Region *Target) {
  auto Found = Index.find(Target);
  llvm::ArrayRef<const Entry *> Entries;
  if (Found != Index.end())
    Entries = Found->second;
  return llvm::make_pointee_range(Entries);
}

/// The log of one function, run with unknown inputs.
struct Run {
  const clang::FunctionDecl *Function = nullptr;
  std::vector<Access> Accesses;
  std::vector<ApiCall> Calls;
  std::vector<Release> Releases;
  std::vector<Launch> Launches;
  /// CUDA allocations that no path releases, stores, returns or gives away.
  std::vector<const Region *> Leaks;
  /// It met code with compile errors, where statements may be missing: conclude
  /// nothing from what the log lacks.
  bool IsDamaged = false;

  /// The entries whose pointers lead to the region, in order.
  auto accessesTo(const Region *Target) const {
    return entriesFor(AccessesByRegion, Target);
  }
  /// Likewise for an operand of the call, or what it allocates.
  auto callsOn(const Region *Target) const {
    return entriesFor(CallsByRegion, Target);
  }
  /// Prepares those two, once the log is complete.
  void index();

private:
  llvm::DenseMap<const Region *, std::vector<const Access *>> AccessesByRegion;
  llvm::DenseMap<const Region *, std::vector<const ApiCall *>> CallsByRegion;
};

struct Facts {
  std::deque<Run> Runs;
  /// Owners of what the runs point to.
  Terms Numbers;
  std::deque<api::Function> ConfiguredCalls;
  llvm::BumpPtrAllocator Storage;
};

} // namespace cuda_tidy
