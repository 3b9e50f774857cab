// Fixes, written for other programs.
#pragma once

#include "tool/driver/Fixer.h"

namespace cuda_tidy {

/// For --export-fixes: clang-tidy's YAML, for clang-apply-replacements. Takes
/// the result of rehearseFixes, and adds to its dropped fixes those that YAML
/// cannot hold.
llvm::Error exportFixes(llvm::StringRef Path, FixedState &Rehearsed,
                        Workspace &Files);

/// For --fix-log. If the fixes were not saved, Unsaved has the fixed files.
llvm::Error writeFixLog(llvm::StringRef Path,
                        llvm::ArrayRef<AppliedFix> Applied,
                        llvm::ArrayRef<Finding> Remaining,
                        const Workspace *Unsaved);

} // namespace cuda_tidy
