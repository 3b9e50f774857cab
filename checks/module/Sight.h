// How much of what the code gives to the device the analysis could trace.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Tells the front end of each pointer in a launch or a copy.
void reportSight(const Unit &Code);

} // namespace cuda_tidy
