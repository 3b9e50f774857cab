// The functions that a stream calls on the host, where CUDA forbids its calls.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether it is such a function, or one that such a function calls.
bool isHostCallback(const Unit &Code, const clang::FunctionDecl &Function);

} // namespace cuda_tidy
