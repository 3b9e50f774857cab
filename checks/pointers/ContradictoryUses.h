// Uses of a pointer of unknown origin that cannot all be right. They get no
// fix, since either may be the mistake.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

void findHostUsesOfDevicePointers(const Unit &Code, Warnings &Found);
void findDevicePointersOnHostSide(const Unit &Code, Warnings &Found);

} // namespace cuda_tidy
