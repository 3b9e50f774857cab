// The domain of order: puts accesses into streams, and tells what a host access
// may overtake. The pending work itself is part of the State.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Order : Component {
public:
  using Component::Component;

  /// Queues the access if it is asynchronous; else fills in Access::Pending.
  void place(Access &Made);
  /// Ends a launch, whose accesses then become pending.
  void queueKernelWork();
  /// Code that the run cannot see has run on the host, and may have waited.
  void passUnseenCode();

  /// While it is set, device accesses are queued in its stream.
  std::optional<PendingWork> Queueing;

private:
  /// What the running kernel does on any of its paths, since some thread may
  /// take each.
  std::vector<PendingWork> KernelWork;
};

} // namespace cuda_tidy
