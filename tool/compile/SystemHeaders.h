// The headers of the C and C++ libraries, which do not come with the programs.
#pragma once

#include "tool/compile/Unit.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy {

/// All that Clang searches for U. Nothing if it rejects the flags.
std::optional<std::vector<std::string>> headerFolders(const Unit &U);

/// Where Clang finds no such headers for U, adds the flags for those of a GCC
/// outside the system's folders, such as conda's. If there is none, the error
/// says what to install.
llvm::Error requireSystemHeaders(Unit &U);

} // namespace cuda_tidy
