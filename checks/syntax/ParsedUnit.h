// A translation unit as Clang parsed it, with the indices built over it.
#pragma once

#include "checks/syntax/Declarations.h"
#include "checks/syntax/Syntax.h"

namespace cuda_tidy {

struct ParsedUnit {
  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  const Syntax &Index;
  const Declarations &Declared;
};

} // namespace cuda_tidy
