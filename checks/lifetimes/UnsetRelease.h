// The release of a pointer that was never given a value.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findUnsetReleases(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
