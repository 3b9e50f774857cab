// `free` or `delete` of a pointer whose other uses show it to be the device's.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findHostReleases(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
