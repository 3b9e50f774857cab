// Reads of device and shared memory that come before any write.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// The first such read of each allocation, and of each `__shared__` variable in
/// each launch.
std::vector<const Access *> readsBeforeWrites(const Unit &Code, const Run &In);

/// Whether it both reads and writes its place, as `+=` and atomicAdd do.
inline bool accumulates(const Access &Use) { return Use.Reads && Use.Writes; }

} // namespace cuda_tidy
