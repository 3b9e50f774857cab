// The fixes for a race between two streams.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Gives Stray, which leaves its stream out, the stream of Other.
std::optional<Fix> useSameStream(const Unit &Code, const Run &In,
                                 const Operation &Stray,
                                 const Operation &Other);

/// Makes the stream of Later wait for that of Earlier, through a new event.
std::optional<Fix> waitForStream(const Unit &Code, const Run &In,
                                 const Operation &Later,
                                 const Operation &Earlier);

} // namespace cuda_tidy
