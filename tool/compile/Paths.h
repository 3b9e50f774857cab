// Spelling and identity of paths.
#pragma once

#include "tool/RealPath.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cuda_tidy {

/// Path made absolute against Directory (if empty, the working directory) and
/// free of `.` and `..`. Links stay, unless a `..` leads out of one.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory = {});

std::string joinPath(llvm::StringRef Directory, llvm::StringRef Name);

/// Whether Path is Directory or lies below it, by spelling.
bool isSpelledWithin(llvm::StringRef Path, llvm::StringRef Directory);

} // namespace cuda_tidy
