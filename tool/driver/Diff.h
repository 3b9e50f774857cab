// The difference between two texts, as `patch` and `git apply` read it.
#pragma once

#include "tool/driver/Workspace.h"

namespace cuda_tidy {

/// Prints the edits of all files. Names start at the working folder or, since
/// patch refuses a name that climbs, at the nearest folder above it that holds
/// all the files. Returns the way there, which is empty or like "../..".
std::string printPatch(const Workspace &Files, llvm::raw_ostream &OS);

} // namespace cuda_tidy
