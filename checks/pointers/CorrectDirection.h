// Corrects the kind of a copy, or its operands.
#pragma once

#include "checks/pointers/Direction.h"

namespace cuda_tidy {

/// Whether both ends are the same bytes, so that no kind can mend the copy.
bool isOntoItself(const ClaimedCopy &Made);

/// Gives the warning a fix for each reading of the copy.
void correctDirection(const Unit &Code, const Run &From, const ApiCall &Call,
                      const ClaimedCopy &Wrong, Warning &To);

} // namespace cuda_tidy
