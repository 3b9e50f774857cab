// Corrects the kind of a copy, or its operands.
#pragma once

#include "checks/pointers/Direction.h"

namespace cuda_tidy {

/// Gives the warning a fix for each reading of the copy.
void correctDirection(const Unit &Code, const Run &From, const ApiCall &Call,
                      const ClaimedCopy &Wrong, Warning &To);

} // namespace cuda_tidy
