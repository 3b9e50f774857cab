// The formats that other programs read.
#pragma once

#include "tool/report/Finding.h"
#include <functional>
#include <map>

namespace cuda_tidy {

/// A file that was not wholly analysed. Reports list these, so that their
/// readers do not take an empty list of findings for a clean project.
struct Gap {
  /// Absolute.
  std::string File;
  /// For example "partly analysed: 'mpi.h' file not found".
  std::string Message;
  /// Whether it makes the run fail; not so under --allow-partial.
  bool IsError = true;
};

struct Report {
  /// In the order in which to write them.
  llvm::ArrayRef<Finding> Findings;
  std::vector<Gap> Gaps;
  /// How many translation units were linted.
  size_t Units = 0;
  /// The checks that ran; SARIF lists them as rules.
  std::vector<std::string> EnabledChecks;
  /// The Markdown page of a check.
  std::function<std::string(llvm::StringRef Check)> Help;
  /// Paths are written relative to this folder; see findProjectRoot().
  std::string Root;
  /// The text of files that were not linted as the disk has them.
  std::map<std::string, llvm::StringRef> Unsaved;
};

void writeJson(const Report &R, llvm::raw_ostream &OS);
void writeSarif(const Report &R, llvm::raw_ostream &OS);
void writeGitHub(const Report &R, llvm::raw_ostream &OS);
void writeGitLab(const Report &R, llvm::raw_ostream &OS);

/// The top of the git work tree around the working directory, or else the
/// working directory.
std::string findProjectRoot();

} // namespace cuda_tidy
