#include "checks/queries/Results.h"

namespace cuda_tidy {

Fate fateOfResult(const Run &In, const Access &Read) {
  // The log lacks what PyTorch and the callers read of a tensor.
  if (Read.Pointer.Target->Tensor)
    return Fate::Seen;
  llvm::SmallPtrSet<const Region *, 8> Tainted{Read.Pointer.Target};
  llvm::SmallPtrSet<const Operation *, 8> Carriers;
  Fate Otherwise = Fate::StaysOnDevice;
  for (const Access &Use : In.Accesses) {
    const Region *Memory = Use.Pointer.Target;
    if (Use.At.Order < Read.At.Order || !Memory)
      continue;
    if (Use.Reads && Tainted.contains(Memory)) {
      if (Use.By == Agent::Host)
        return Fate::Seen;
      Carriers.insert(Use.Queued);
    }
    if (!Use.Writes)
      continue;
    if (!Use.Queued || !Carriers.contains(Use.Queued)) {
      Tainted.erase(Memory);
      continue;
    }
    Tainted.insert(Memory);
    // The log does not have all reads of a variable, or of a caller's memory.
    bool IsOnHost =
        Use.Pointer.space() != Space::Device && Use.By == Agent::Copy;
    if (Memory->Is == Region::Input ||
        (IsOnHost && (Memory->Is == Region::Variable || Memory->EscapesAt)))
      return Fate::Seen;
    if (IsOnHost)
      Otherwise = Fate::Discarded;
  }
  return Otherwise;
}

} // namespace cuda_tidy
