// Names for what a fix declares.
#pragma once

#include "checks/queries/Check.h"
#include "checks/syntax/Scope.h"

namespace cuda_tidy {

/// A name for a new local near For, made of Stem and Suffix in the style of
/// Stem: `sum_host` or `partialSumHost`. It collides with no name or macro, nor
/// with a name that another fix got. The same place gets the same name again.
std::string freshName(const Unit &Code, llvm::StringRef Stem,
                      llvm::StringRef Suffix, const clang::Stmt &For);

/// Likewise for a new declaration outside functions.
std::string freshGlobalName(const Unit &Code, llvm::StringRef Stem,
                            llvm::StringRef Suffix, const clang::Stmt &For);

/// `int n` or `float *p`, without a semicolon.
std::string declare(llvm::StringRef Type, llvm::StringRef Name);

} // namespace cuda_tidy
