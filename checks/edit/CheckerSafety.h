// Whether the checker around one call would also serve around a new one.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether every definition of the macro evaluates the argument at Position,
/// also those that this build skips. True for a function.
bool alwaysEvaluates(const Unit &Code, llvm::StringRef Name, unsigned Position,
                     clang::SourceLocation Use);

/// Whether the node is a test of a status that does not take success for the
/// good outcome. InMacro says that a `return` would leave the user's function.
bool objectsToSuccess(const Unit &Code, const clang::Stmt &Node, bool InMacro);

} // namespace cuda_tidy
