// What the analysis knows about a translation unit: a log of the things that
// its code does to memory. Checks read the log and never track pointers.
//
// Each host function is run once with unknown inputs. A run follows calls and
// kernel launches into their bodies, and goes round a loop two or three times.
// One expression can therefore appear many times in the log, once for each
// calling context and pass. Every event is logged, with the condition under
// which it happens; whether that condition can hold is for the verdict.
#pragma once

#include "checks/ir/Operations.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <array>
#include <deque>
#include <vector>

namespace cuda_tidy {

/// How a region came to be released.
struct Released {
  Site At;
  bool ByReset = false;
  /// The by-value argument whose destructor released what the original owns.
  const clang::Expr *ByCopy = nullptr;
  /// What the call returned. Where that is not zero, it released nothing.
  const Term *Status = nullptr;
  /// It is released only where this holds.
  const Term *Guard = nullptr;
  /// Unseen code ran between the release and the end of its branch, and may not
  /// have returned.
  bool MayBeFatal = false;
};

/// The threads of one launch. Each array holds x, y and z.
struct Geometry {
  using Triple = std::array<const Term *, 3>;
  Triple GridDim, BlockDim;
  /// Symbols that no other launch has.
  Triple BlockIdx, ThreadIdx;
  /// Null where no launch is in view.
  const Term *SharedBytes = nullptr;
  /// The path on which a thread starts: the host's, and its place in the grid.
  PathCondition Placed = nullptr;
  /// Terms from this Id on were made in the kernel.
  unsigned FirstTerm = 0;
  /// A function on the device was too costly to follow, so events are missing.
  bool IsOverBudget = false;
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
  const Geometry *Threads = nullptr;
  /// The pointer is one of several, and this one where the guard holds.
  const Term *Guard = nullptr;
  std::optional<Released> AfterRelease;
  /// For one that a summary tells of: how much is known of its place.
  enum Place : uint8_t { Exact, FromStart, Somewhere };
  Place SummedUp = Exact;
  /// Likewise, if Bytes was handed to CUDA as the callee found it: the size of
  /// what the pointer points to there, or one.
  int64_t ElementSize = 0;
  /// For an access by the device or by a copy: the work that makes it.
  const Operation *Queued = nullptr;
  /// For a host access: the work on the same region that nothing has waited
  /// for, wherever in the region that is. The latest comes first.
  llvm::ArrayRef<const Operation *> Pending;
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
    /// How many bytes a model says that there must be from there on.
    const Term *Needs = nullptr;
  };
  llvm::SmallVector<Operand, 6> Operands;
  /// What an allocator made.
  const Region *Allocated = nullptr;
  /// Null for a launch, and for a call of the C library.
  const Operation *Queued = nullptr;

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

/// Host code launches a kernel, in any of the ways to do so.
struct Launch {
  Site At;
  /// Null if it is not known which kernel runs.
  const clang::FunctionDecl *Kernel = nullptr;
  const Geometry *Threads = nullptr;
  Value Stream;
  llvm::SmallVector<Value, 4> Arguments;
};

/// Threads wait for each other.
struct Barrier {
  enum Scope : uint8_t {
    Block,
    Warp,
    Unknown, ///< Unseen code, which may hold any barrier.
  };
  Site At;
  Scope Among = Unknown;
  const Geometry *Threads = nullptr;
};

/// A multiplication in 32 bits whose result may not fit.
struct NarrowProduct {
  Site At;
  const Term *Result = nullptr;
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
  /// For a run that starts in a kernel, one that stands for any launch of it.
  std::vector<Launch> Launches;
  std::vector<Barrier> Barriers;
  std::vector<NarrowProduct> Products;
  /// Those to a thread's own arrays.
  std::vector<Access> LocalAccesses;
  std::vector<const Operation *> Operations;
  /// The Orders at which something may have written memory that the log does
  /// not name: unseen code, or a store through an unknown pointer.
  std::vector<unsigned> BlindSpots;
  /// In a run of main: the Order after which the globals are destroyed.
  std::optional<unsigned> ExitsAt;
  /// The functions whose bodies it went through.
  llvm::SmallPtrSet<const clang::FunctionDecl *, 4> Followed;
  /// CUDA memory and handles that no path releases, stores, returns or gives
  /// away.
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
  /// The length of each list of events.
  using Mark = std::array<size_t, 9>;
  Mark mark() const;
  /// Takes back what was logged since.
  void rewind(const Mark &To);

  /// Prepares accessesTo() and callsOn(), once the log is complete.
  void index();

private:
  llvm::DenseMap<const Region *, std::vector<const Access *>> AccessesByRegion;
  llvm::DenseMap<const Region *, std::vector<const ApiCall *>> CallsByRegion;
};

struct Facts {
  /// Of host functions, and of kernels on their own.
  std::deque<Run> Runs, KernelRuns;
  /// Owners of what the runs point to.
  Terms Numbers;
  std::deque<api::Function> ConfiguredCalls;
  llvm::BumpPtrAllocator Storage;
};

} // namespace cuda_tidy
