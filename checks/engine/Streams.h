// Device work on host-accessible memory that nothing has waited for yet. In
// doubt, a wait covers the work.
#pragma once

#include "checks/ir/Events.h"

namespace cuda_tidy {

class Streams {
public:
  struct Work : PendingWork {
    /// Other streams may now be waiting for it.
    bool IsChained = false;
  };

  void add(const PendingWork &Queued);
  /// Something was put into the stream, which orders it after earlier work.
  void enqueue(const Value &Stream);
  void chainAll();
  /// The host waited for the stream; for an event, for what came before Until.
  void wait(const Value &Stream, unsigned Until = ~0U);
  void waitForAll() { Pending.clear(); }
  /// The work on the region of a host access, where either of the two writes.
  llvm::SmallVector<PendingWork, 0> conflictsWith(const Access &OnHost) const;
  void join(const Streams &Other);
  /// Whether all of Other's work is pending here too.
  bool includes(const Streams &Other) const;

  /// Launches are being recorded into a graph, not run.
  bool IsCapturing = false;

private:
  bool has(const Work &Wanted) const;

  llvm::SmallVector<Work, 0> Pending;
};

} // namespace cuda_tidy
