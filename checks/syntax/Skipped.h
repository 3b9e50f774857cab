// How the front end hears of a function that was not analysed.
#pragma once

#include "clang/AST/Decl.h"

namespace cuda_tidy {

/// The function exceeds the budget. Instances of a template are told once.
void reportSkipped(const clang::FunctionDecl &Function);

} // namespace cuda_tidy
