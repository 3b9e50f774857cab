// Turns a check's warnings into clang-tidy's diagnostics.
#pragma once

#include "checks/queries/Check.h"

namespace clang::tidy {
class ClangTidyCheck;
} // namespace clang::tidy

namespace cuda_tidy {

/// Shows one warning for each place, with its fix where that is safe.
void emit(clang::tidy::ClangTidyCheck &Check, llvm::StringRef Name,
          const Unit &Code, Warnings Found);

} // namespace cuda_tidy
