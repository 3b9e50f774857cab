// Tells the user which files are linted, and why the others are not.
#pragma once

#include "tool/driver/Scope.h"

namespace cuda_tidy {

class TextReport;

/// For --list-files.
void printFileList(const Scope &Files, const TextReport &Text,
                   llvm::raw_ostream &OS);

/// Names what was left out although it may hold CUDA, in a few lines.
void printLeftOut(const Scope &Files, const TextReport &Text,
                  llvm::raw_ostream &OS);

} // namespace cuda_tidy
