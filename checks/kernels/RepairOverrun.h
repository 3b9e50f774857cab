// Fixes for a pass with overruns. Each is offered only if the same questions,
// asked of the edited code, find none of them.
#pragma once

#include "checks/kernels/Overrun.h"

namespace cuda_tidy {

struct Overruns {
  const Unit &Code;
  const Pass &Through;
  Expected &Inputs;
  /// Not empty.
  std::vector<Overrun> All;

  const Overrun &first() const { return All.front(); }
};

/// The position of the kernel's argument that is the buffer's size in bytes,
/// and that the kernel takes for its number of elements.
std::optional<size_t> byteCountAsBound(const Overruns &Found);
/// The position of an argument that is its number of elements.
std::optional<size_t> elementCount(const Overruns &Found);

/// These two edit the launch.
std::optional<Fix> sharedSizeInBytes(const Overruns &Found);
std::optional<Fix> boundInElements(const Overruns &Found, size_t Position);

/// This edits the kernel.
std::optional<Fix> repairGuard(const Overruns &Found);

} // namespace cuda_tidy
