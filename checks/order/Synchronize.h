// Waits for the work that a host access races with.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

std::optional<Fix> synchronize(const Unit &Code, const Run &In,
                               const Access &Use, const Operation &Pending);

} // namespace cuda_tidy
