// Finds silent overruns with no sanitizer: the probe puts each buffer from
// cudaMalloc against memory that is not mapped.
#pragma once

#include "tool/validate/Machine.h"

namespace cuda_tidy::validate {

/// For a program that has the probe. Returns the fault, which is empty for
/// clean runs, or an error if they reached no result.
llvm::Expected<std::string> runGuarded(const Command &,
                                       const std::string &LogPath);

/// Fails unless guard pages catch a planted overflow.
llvm::Error tryGuardPages(const Machine &, const std::string &Folder,
                          const std::vector<std::string> &ProbeEnvironment);

} // namespace cuda_tidy::validate
