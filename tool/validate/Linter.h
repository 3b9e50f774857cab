// Lets cuda-tidy fix a copy of a program.
#pragma once

#include "tool/validate/Manifest.h"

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

private:
  llvm::Error takeFixedFiles(FixedCopy &Result) const;

  LintRequest Request;
  ScratchFolder Scratch;
};

} // namespace cuda_tidy::validate
