// Lets cuda-tidy fix a copy of a program.
#pragma once

#include "tool/validate/Manifest.h"
#include "tool/validate/Plan.h"

namespace cuda_tidy::validate {

struct LintRequest {
  /// cuda-tidy, its own options, and what to lint.
  std::vector<std::string> Command;
  std::vector<std::string> Flags;
  /// The absolute path that the program's tree was read from.
  std::string Root;
  /// Where in the tree to run.
  std::string Directory;
  /// By absolute path, because they may lie above the tree.
  Tree Configurations;
  /// A compile database. It names the user's own files, so those are linted
  /// where they are, with --diff, which changes none.
  std::string Database;
};

struct FixedCopy : FixLog {
  Tree Files;
};

class Linter {
public:
  Linter(LintRequest Request, ScratchFolder Scratch)
      : Request(std::move(Request)), Scratch(std::move(Scratch)) {}

  /// Applies every fix but those with the given ids. Paths in the result are
  /// relative to the tree.
  llvm::Expected<FixedCopy> fix(const Tree &Files,
                                llvm::ArrayRef<std::string> SkippedIds = {});

  /// The findings before any fix, likewise.
  llvm::Expected<std::vector<PlannedFinding>> find(const Tree &Files);

private:
  /// Where the linter sees the tree.
  std::string root() const;
  /// Returns the linter's standard output.
  llvm::Expected<std::string> run(const Tree &Files,
                                  llvm::ArrayRef<std::string> Options);
  void makeRelative(std::string &Path) const;
  llvm::Error takeFixedFiles(FixedCopy &Result) const;

  LintRequest Request;
  ScratchFolder Scratch;
};

} // namespace cuda_tidy::validate
