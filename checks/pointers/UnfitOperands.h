// Copies whose operands are wrong whatever their kind says.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// The warning for a copy onto itself, or for a CUDA array in place of memory.
std::optional<Warning> unfitOperands(const Unit &Code, const Run &In,
                                     const ApiCall &Call);

} // namespace cuda_tidy
