// The condition under which a point in a run is reached. It is a list of branch
// conditions, the latest first, whose tail is shared with earlier points. The
// empty list, which is null, always holds.
#pragma once

#include "checks/ir/Term.h"
#include "llvm/ADT/iterator.h"

namespace clang {
class Stmt;
} // namespace clang

namespace cuda_tidy {

struct Frame;

/// The rounds of a loop after the first, which one pass stands for.
struct LaterRounds {
  /// How many rounds came before; at least one.
  const Term *Count = nullptr;
  /// What such a round must satisfy for another to follow.
  llvm::ArrayRef<const Term *> Continues = {};
  /// They queue no work and wait for none, so what is pending in the second is
  /// in all.
  bool KeepOrder = true;
};

struct BranchCondition {
  enum Form : uint8_t {
    /// Another path takes the other side.
    Choice,
    /// Likewise, as the test of a loop.
    LoopTest,
    /// The other side does not exist, or ends the program.
    Assertion,
    /// The other side is ruled out by the size of a launch.
    Implied,
    /// What follows is one of Rounds. There is no Condition.
    Round,
  };
  const BranchCondition *Before = nullptr;
  Form Is = Choice;
  const Term *Condition = nullptr;
  const Frame *In = nullptr;
  /// The statement that branches, or where paths have met the first that did.
  const clang::Stmt *At = nullptr;
  const LaterRounds *Rounds = nullptr;
  /// Shared by the sides of one branch; otherwise zero.
  unsigned Fork = 0;
  /// The part of the paths through Before that this stands for, where a branch
  /// gives a half to each side. At one, they have all met again.
  double Share = 1;
  unsigned Length = 1;

  bool isBranch() const { return Is == Choice || Is == LoopTest; }
};

using PathCondition = const BranchCondition *;

class PathIterator
    : public llvm::iterator_facade_base<PathIterator, std::forward_iterator_tag,
                                        const BranchCondition> {
public:
  explicit PathIterator(PathCondition At) : At(At) {}
  const BranchCondition &operator*() const { return *At; }
  PathIterator &operator++() {
    At = At->Before;
    return *this;
  }
  bool operator==(const PathIterator &Other) const { return At == Other.At; }

private:
  PathCondition At;
};

/// The branch conditions that Path adds to its tail Since, the latest first.
inline llvm::iterator_range<PathIterator>
branches(PathCondition Path, PathCondition Since = nullptr) {
  return {PathIterator(Path), PathIterator(Since)};
}

inline unsigned lengthOf(PathCondition Path) { return Path ? Path->Length : 0; }

/// The longest tail that two paths share.
PathCondition commonTail(PathCondition A, PathCondition B);

/// What Path adds to its tail Since, as one term; null if nothing.
const Term *conjunction(Terms &Numbers, PathCondition Path,
                        PathCondition Since);

/// Makes path conditions.
class Paths {
public:
  Paths(Terms &Numbers, llvm::BumpPtrAllocator &Storage)
      : Numbers(Numbers), Storage(Storage) {}

  PathCondition extend(PathCondition Path, BranchCondition Added);

  struct Meeting {
    /// Holds where either does.
    PathCondition Path;
    /// Given that, it holds on the first path and not on the second.
    const Term *Guard;
  };
  Meeting join(PathCondition A, PathCondition B);

private:
  Terms &Numbers;
  llvm::BumpPtrAllocator &Storage;
};

} // namespace cuda_tidy
