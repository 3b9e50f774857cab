// Whether running a piece of code changes anything.
#pragma once

#include "checks/syntax/Nodes.h"

namespace cuda_tidy {

/// Whether evaluating it twice, or not at all, could differ from once. Calls
/// count, except for accessors such as size() and functions that only compute.
bool hasSideEffects(const ParsedUnit &Code, const clang::Stmt &Evaluated);

/// Whether running Other first could change a value or skip what follows.
bool disturbs(const ParsedUnit &Code, const clang::Stmt *Other);

} // namespace cuda_tidy
