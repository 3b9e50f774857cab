// Corrects the kind of a copy, or swaps its operands.
#pragma once

#include "checks/pointers/Direction.h"

namespace cuda_tidy {

std::optional<Fix> correctDirection(const Unit &Code, const Run &From,
                                    const ApiCall &Call,
                                    const ClaimedCopy &Wrong);

} // namespace cuda_tidy
