#include "checks/engine/MessageModel.h"
#include "checks/engine/Engine.h"
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {

void touchMessage(Engine &Eng, const Invocation &Call) {
  llvm::StringRef Name = nameOf(Call.Callee);
  if (!Name.consume_front("MPI_") || Eng.frame().OnDevice ||
      Eng.Active->IsOffloaded || Call.Arguments.empty())
    return;
  bool Writes = isOneOf(Name, "Recv Irecv");
  const Region *Memory = Call.argument(0).region();
  if (!Memory ||
      !(Writes || isOneOf(Name, "Send Isend Ssend Issend Bsend Rsend Sendrecv "
                                "Reduce Allreduce Gather Allgather Alltoall")))
    return;
  Streams::Operations Pending =
      Eng.Heap.Now.Queued.unorderedWith({Lane::Host}, /*IsCaptured=*/false);
  // A blocking copy may still be under way too, but programs count on it.
  llvm::erase_if(Pending, [&](const Operation *Each) {
    return !Each->touches(Memory) ||
           (Each->Entry && Each->Entry->Does == api::Action::Copy &&
            !Each->Entry->IsAsynchronous);
  });
  if (Pending.empty())
    return;
  size_t Logged = Eng.Entries.Accesses.size();
  Eng.Events.touch(Call, Call.Arguments[0], Agent::Copy, !Writes, Writes);
  for (Access &Made : llvm::drop_begin(Eng.Entries.Accesses, Logged))
    Made.Pending = llvm::ArrayRef(Pending).copy(Eng.TU.Log.Storage);
}

} // namespace cuda_tidy
