// The tools of compute-sanitizer: which of them work, and what they find.
#pragma once

#include "tool/validate/Machine.h"
#include "tool/validate/Program.h"

namespace cuda_tidy::validate {

struct SanitizerTool {
  llvm::StringLiteral Name;
  /// What it must catch to be trusted.
  llvm::StringLiteral Planted;
  /// Part of the name of each check whose mistakes it sees.
  llvm::StringLiteral Subject;
  /// A program none of whose files holds this text gives it nothing to see.
  llvm::StringLiteral Sign;
};

/// The first is memcheck.
llvm::ArrayRef<SanitizerTool> sanitizerTools();

/// Sets the machine's Sanitizer if memcheck catches a planted mistake, and says
/// which of the other tools do not.
llvm::Error findSanitizer(Machine &, const ScratchFolder &Scratch);

/// The tools that work here, and have something to say about the program.
std::vector<const SanitizerTool *> toolsFor(const Machine &, const Program &);

/// Runs a command under one tool. Returns its complaint, which is empty for a
/// clean run, or an error if it reached no result. A race within a warp counts
/// only on request, because much code leaves that to `volatile`.
llvm::Expected<std::string> sanitize(llvm::StringRef Sanitizer,
                                     const SanitizerTool &, Command,
                                     const std::string &LogPath,
                                     bool WithinWarps = false);

} // namespace cuda_tidy::validate
