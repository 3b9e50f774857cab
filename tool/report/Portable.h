// Paths, text and identities of findings in forms that mean the same on another
// machine. Shared by the formats and the baseline.
#pragma once

#include "tool/RealPath.h"
#include "tool/Text.h"
#include "tool/report/Finding.h"

namespace cuda_tidy {

/// The way from the folder `Base` to `File`, which may start with "../".
std::string relativePath(llvm::StringRef File, llvm::StringRef Base);

/// Whether `File` is the folder `Base` or lies below it.
bool isWithin(llvm::StringRef File, llvm::StringRef Base);

/// Relative to `Root` for a file within it, else absolute.
std::string reportPath(llvm::StringRef File, llvm::StringRef Root);

/// A source line without what formatters change: indentation and spacing.
std::string withoutSpacing(llvm::StringRef Line);

/// One identity for each finding, which survives moved lines, reworded messages
/// and another checkout path. Findings on equal lines are told apart by order.
std::vector<std::string> fingerprints(llvm::ArrayRef<Finding> Findings,
                                      llvm::StringRef Root);

/// The message of a finding, followed by a line for each note.
std::string messageWithNotes(const Finding &F, llvm::StringRef Root);

} // namespace cuda_tidy
