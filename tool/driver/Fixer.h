// Applies fixes to the workspace in rounds, linting again after each.
#pragma once

#include "tool/driver/Outcome.h"
#include "tool/driver/Workspace.h"

namespace cuda_tidy {

struct LintState {
  std::vector<Outcome> Outcomes;
  /// Those that the run would report.
  std::vector<Finding> Findings;
  /// How many more the baseline accepts.
  size_t KnownFindings = 0;
};

struct AppliedFix {
  /// Stays the same when other fixes are left out.
  std::string ID;
  unsigned Round;
  std::string Check;
  std::string Kind;
  std::string File;
  /// In the file as it was before the first round.
  unsigned Line;
};

/// Names a fix that was left out, and says why.
struct DroppedFix {
  std::string File;
  std::string Message;
};

struct FixedState {
  LintState State;
  std::vector<AppliedFix> Applied;
  std::vector<DroppedFix> Dropped;
};

/// Fixes until nothing changes. Drops a fix that brings a compile error, or a
/// finding that no later fix removes. After a failure, such as fixes that do
/// not settle, the workspace must not be saved.
llvm::Expected<FixedState> applyFixes(const LintState &Start,
                                      const Options &CommandLine,
                                      Workspace &Files,
                                      llvm::function_ref<LintState()> Lint);

/// Tries all fixes, those on notes too, and takes them back. The result is
/// Start with only the fixes of the first round, as they were applied.
llvm::Expected<FixedState> rehearseFixes(const LintState &Start,
                                         Options CommandLine, Workspace &Files,
                                         llvm::function_ref<LintState()> Lint);

} // namespace cuda_tidy
