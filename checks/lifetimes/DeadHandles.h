// Late uses that no access shows: of a destroyed stream, event or other handle,
// of the memory in a graph, and of host memory that is no longer pinned.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findDeadHandles(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
