// Whether two accesses touch the same bytes of a buffer.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Earlier is by the device or by a copy. The answer is yes only if it holds
/// whatever the unknown sizes and offsets are.
bool overlaps(const Unit &Code, const Access &Earlier, const Access &Later);

} // namespace cuda_tidy
