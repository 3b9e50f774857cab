// The flags with which a project compiles each of its CUDA files.
#pragma once

#include "tool/validate/Files.h"
#include <vector>

namespace cuda_tidy::validate {

/// By the real path of each .cu file: the flags that decide what its text
/// means, with absolute paths. `Path` is a compile database or its folder.
llvm::Expected<std::map<std::string, std::vector<std::string>>>
readDatabase(llvm::StringRef Path);

} // namespace cuda_tidy::validate
