// Memory from a kernel's own `malloc` or `new`, which no host call can copy.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether device code allocates memory that such a pointer could lead to.
bool mayPointToDeviceHeap(const Unit &Code, clang::QualType Pointer);

} // namespace cuda_tidy
