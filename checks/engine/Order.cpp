#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

void Order::place(Access &Made) {
  Space In = Made.Pointer.space();
  if ((In != Space::Managed && In != Space::Pinned) || Made.Guard ||
      Active->IsOffloaded)
    return;
  if (Made.By == Agent::Host) {
    const auto *Place = dyn_cast<Expr>(Made.At.Stmt);
    if (!Place || !Place->getType().isVolatileQualified())
      Made.Pending =
          llvm::ArrayRef<PendingWork>(Heap.Now.Queued.conflictsWith(Made))
              .copy(TU.Log.Storage);
    return;
  }
  if (!Queueing)
    return;
  PendingWork Queued = *Queueing;
  Queued.Writes = Made.Writes;
  Queued.Pointer = Made.Pointer;
  Queued.Bytes = Made.Bytes;
  Queued.Bound = Made.Bound;
  Queued.Touched = Made.At;
  if (Made.Launch)
    KernelWork.push_back(Queued);
  else
    Heap.Now.Queued.add(Queued);
}

void Order::queueKernelWork() {
  for (const PendingWork &Done : std::exchange(KernelWork, {}))
    Heap.Now.Queued.add(Done);
}

void Order::passUnseenCode() {
  Heap.Now.Queued.waitForAll();
  Heap.Now.LastUnseenCall = ++TU.Clock;
}

} // namespace cuda_tidy
