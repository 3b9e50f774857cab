// Which calls wait for earlier work, where that hangs on their memory. The
// probes in test/order hold these facts to a GPU.
#include "checks/models/Model.h"
#include "checks/models/Table.h"

namespace cuda_tidy::api {
namespace {

/// The values of cudaMemcpyKind.
enum Kind : int64_t { HostToDevice = 1, DeviceToHost = 2, DeviceToDevice = 3 };

/// Where one side of a copy lies: by its pointer, else by what the call says.
Space sideOf(const ApiCall &Call, bool IsWritten) {
  Role Side = IsWritten ? Role::Destination : Role::Source;
  Space In = Call.value(Side).space();
  if (In == Space::Symbol ||
      (!Call.operand(Side) && Call.operand(Role::Symbol)))
    return Space::Device;
  if (In != Space::Unknown)
    return In;
  std::optional<int64_t> Given = Call.value(Role::Kind).known();
  std::optional<unsigned> Position = Call.Entry->position(Side);
  return Given == DeviceToDevice ||
                 Given == (IsWritten ? HostToDevice : DeviceToHost) ||
                 (Position &&
                  Call.Entry->Arguments[*Position].Side == Space::Device)
             ? Space::Device
             : Space::Unknown;
}

bool copyWaits(const ApiCall &Call) {
  Space To = sideOf(Call, true), From = sideOf(Call, false);
  if (!Call.Entry->IsAsynchronous)
    return To != Space::Device || From != Space::Device;
  if (To == Space::Device)
    return false;
  // Pageable memory is filled, and host memory copied, before the call returns.
  return !(To == Space::Pinned || To == Space::Managed) ||
         !(From == Space::Device || From == Space::Managed ||
           (From == Space::Pinned && To == Space::Managed));
}

} // namespace

bool isFromPool(const Region &Memory) {
  return Memory.Allocator && Memory.Allocator->Does == Action::Allocate &&
         Memory.Allocator->position(Role::Stream);
}

Wait waitOf(const ApiCall &Call) {
  const Function &Entry = *Call.Entry;
  if (!Entry.IsCuda || Entry.IsDeferred)
    return Entry.Waits;
  switch (Entry.Does) {
  case Action::Copy:
    return copyWaits(Call) ? Wait::Stream : Wait::Nothing;
  case Action::Compute:
    // Only a result on the host is waited for.
    return Call.value(Role::Mode).known() == DeviceMode &&
                   Call.operand(Role::Scalar)
               ? Wait::Nothing
               : Entry.Waits;
  case Action::Fill:
    return sideOf(Call, true) == Space::Device ? Wait::Nothing : Entry.Waits;
  case Action::Release: {
    const Region *Memory = Call.value(Role::Released).region();
    return Memory && Entry.Of == Memory->From && isFromPool(*Memory)
               ? Wait::Nothing
               : Entry.Waits;
  }
  default:
    return Entry.Waits;
  }
}

} // namespace cuda_tidy::api
