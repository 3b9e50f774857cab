// Whether code reaches all the elements of a buffer, or picks among them.
#pragma once

#include "checks/queries/CallingContexts.h"

namespace cuda_tidy {

/// Whether a loop stores a constant in some elements, and so relies on the rest
/// being zero: under a condition, in steps, or at positions from a table.
bool marksSome(const Unit &Code, const Access &Write);

/// Whether a kernel reads the elements without picking among them.
bool readsAll(const Unit &Code, const Access &Read);

} // namespace cuda_tidy
