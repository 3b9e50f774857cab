// Evidence from use across the methods of a class, for a member whose memory is
// not known.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Finds the one copy that takes a member for host memory, where the other
/// methods take it for the device's.
void findOddSidesOfMembers(const Unit &Code, Warnings &Found);

} // namespace cuda_tidy
