// Gives a fix the #include that its calls need. nvcc provides the runtime to a
// CUDA file unasked, but a C or C++ file may never have named it.
#pragma once

#include "tool/driver/UnitResult.h"

namespace cuda_tidy {

/// The name of the runtime API that Error is about, or empty. Text is that of
/// the file in which the error arose.
llvm::StringRef runtimeNameAt(const Problem &Error, llvm::StringRef Text);

/// If Repair writes Name into File, whose text is Text, makes it include the
/// runtime's header there as well. Returns whether that changed it.
bool includeRuntime(Fix &Repair, llvm::StringRef Name, const std::string &File,
                    const std::string &Text);

} // namespace cuda_tidy
