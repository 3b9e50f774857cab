// An order of work in which callers wait for their callees, as far as cycles
// allow.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include <deque>
#include <optional>
#include <vector>

namespace cuda_tidy {

class CalleesFirst {
public:
  /// For each item, the numbers of those that it calls.
  explicit CalleesFirst(llvm::ArrayRef<std::vector<size_t>> Callees);

  bool precedes(size_t A, size_t B) const {
    return std::pair(CycleOf[A], Ranks[A]) < std::pair(CycleOf[B], Ranks[B]);
  }

  bool shareCycle(size_t A, size_t B) const { return CycleOf[A] == CycleOf[B]; }

  /// An item whose preceding callees have all finished. Each is given once.
  std::optional<size_t> next();

  /// A cycle in which something changed must go round again. Until it has, the
  /// items that call into it are not given out.
  void finish(size_t Item, bool HasChanged);

private:
  /// Items that all reach each other, or one that is in no such group.
  struct Cycle {
    std::vector<size_t> Items;
    size_t Finished = 0;
    bool HasChanged = false;
  };

  void findCycles(llvm::ArrayRef<std::vector<size_t>> Callees);
  void rank(llvm::ArrayRef<size_t> Items,
            llvm::ArrayRef<std::vector<size_t>> Callees);
  void release(size_t Caller);

  std::vector<std::vector<size_t>> Callers;
  /// Callees first.
  std::vector<Cycle> Cycles;
  /// By item. A rank is its place within the cycle.
  std::vector<size_t> CycleOf, Ranks, Awaited;
  std::deque<size_t> Ready;
};

} // namespace cuda_tidy
