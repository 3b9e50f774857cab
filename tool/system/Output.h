// The files that options ask for.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy {

/// Replaces a regular file atomically, and writes through anything else: a
/// link, a pipe or a device. "-" is standard output.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Print);

} // namespace cuda_tidy
