// Puts `__syncthreads()` between two accesses, where every thread reaches it.
#pragma once

#include "checks/kernels/Passes.h"
#include "checks/syntax/Evaluation.h"

namespace cuda_tidy {

std::optional<Fix> insertBarrier(const Unit &Code, const Pass &Through,
                                 Site First, Site Second);

} // namespace cuda_tidy
