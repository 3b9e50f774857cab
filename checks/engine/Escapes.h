// The domain of escapes: which memory code that the run cannot see may reach.
#pragma once

#include "checks/engine/Object.h"

namespace cuda_tidy {

inline namespace checks {
class Store;
} // namespace checks

class Escapes {
public:
  /// Clock is the Order of the latest entry in the log.
  Escapes(Store &Heap, const unsigned &Clock) : Heap(Heap), Clock(Clock) {}

  /// Unseen code can reach the memory from now on, and all that it points to.
  void expose(const Value &Pointer);
  /// The same for only the pointers that the memory holds.
  void exposeHeld(const Value &Pointer, int64_t Size);
  /// The log may lack accesses to it from now on.
  void markEscaped(const Value &Pointer);

private:
  Store &Heap;
  const unsigned &Clock;
};

} // namespace cuda_tidy
