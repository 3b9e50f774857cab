// A byte count that a function of another file hands to CUDA.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findCountsInOtherFiles(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
