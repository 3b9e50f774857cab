// Whether the host and pending work touch the same bytes of a buffer.
#pragma once

#include "checks/ir/Events.h"

namespace cuda_tidy {

bool overlaps(const PendingWork &Work, const Access &OnHost);

} // namespace cuda_tidy
