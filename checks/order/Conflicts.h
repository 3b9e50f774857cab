// The accesses of queued work that another access must not overtake.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

class Conflicts {
public:
  Conflicts(const Unit &Code, const Run &In) : Code(Code), In(In) {}

  /// What the work does, with no repeats. For a graph, what was captured.
  llvm::ArrayRef<const Access *> accessesOf(const Operation &Work);

  /// An access of Earlier to bytes that Later uses too, where one of the two
  /// writes and both can happen. Allowed exempts a pair.
  const Access *
  find(const Operation &Earlier, const Access &Later,
       llvm::function_ref<bool(const Access &)> Allowed = nullptr);

  /// Whether a path that runs has the work, and then comes to that place.
  bool bothHappen(const Operation &Earlier, const Site &Later) const;

  /// Intent: a kernel that waits for a word in memory runs beside whoever sets
  /// that word, and they order the rest between themselves.
  bool spins(const Operation &Work, bool OnHostMemory);

private:
  const Unit &Code;
  const Run &In;
  std::map<const Operation *, std::vector<const Access *>> ByWork;
  bool IsIndexed = false;
};

/// What the branches add to the path of First, since it parted from Second's.
const Term *choicesOnWayTo(const Unit &Code, const Site &First,
                           const Site &Second);

} // namespace cuda_tidy
