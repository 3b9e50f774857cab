// Runs cuda-tidy on an open file. The editor thus shows what the command finds,
// and no analysis, however slow or broken, can hold up or bring down clangd.
#pragma once

#include "tool/clangd/Protocol.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <map>

namespace cuda_tidy {

/// What clangd's configuration says of a file.
struct FileSettings {
  clang::tooling::CompileCommand Command;
  std::vector<std::pair<std::string, std::string>> CheckOptions;
  /// The checks that are on, each with the severity of its findings.
  std::map<std::string, int64_t> Checks;

  bool operator==(const FileSettings &Other) const {
    return std::tie(Command, CheckOptions, Checks) ==
           std::tie(Other.Command, Other.CheckOptions, Other.Checks);
  }
};

/// A finding in the open file.
struct Marker {
  struct Remark {
    std::string Message;
    /// Absolute; empty for the open file.
    std::string File;
    /// In the open file.
    Extent Where;
    /// In another file: the line, from 0, and what precedes the place on it.
    size_t Line = 0;
    std::string Before;
  };

  struct QuickFix {
    std::string Title;
    std::vector<std::pair<Extent, std::string>> Edits;
  };

  std::string Check, Message;
  Extent Where;
  std::vector<Remark> Notes;
  /// The likeliest first. Those that edit another file are left out.
  std::vector<QuickFix> Fixes;
};

struct LintResult {
  std::vector<Marker> Markers;
  /// Why the file was not analysed, or only in part.
  std::string Failure, Shortfall;
  /// No unit of CUDA holds the file.
  bool IsUnrelated = false;
};

/// Program is cuda-tidy's path, and the options that hold for the session.
LintResult lintText(llvm::ArrayRef<std::string> Program,
                    const std::string &Path, const std::string &Text,
                    const FileSettings &Settings,
                    llvm::function_ref<bool()> IsOutdated);

} // namespace cuda_tidy
