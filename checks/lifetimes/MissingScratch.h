// The second of CUB's two calls, made without the memory that the first sized.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findMissingScratch(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
