// The command line.
#pragma once

#include "tool/compile/Project.h"
#include "tool/driver/EditorRequest.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy {

enum class Format { Text, Concise, Json, Sarif, GitHub, GitLab };

struct Options {
  std::vector<std::string> Paths;
  /// From standard input. It stands in for the only path.
  std::optional<std::string> UnsavedText;
  std::optional<EditorRequest> Editor;
  std::vector<std::string> Excludes;
  /// Counted from 1.
  unsigned Shard = 1, Shards = 1;
  bool ListFiles = false;
  CompileOptions Compile;

  std::string Checks;
  std::string ConfigFile;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> ExcludeHeaderFilter;
  bool DumpFacts = false;

  bool Fix = false;
  bool FixNotes = false;
  bool Diff = false;
  std::string ExportFixes;
  std::string FixLog;
  std::vector<std::string> SkippedFixes;

  Format Output = Format::Text;
  std::optional<bool> UseColor;
  bool Statistics = false;
  bool Quiet = false;
  bool AllowPartial = false;
  std::string BaselineFile;
  std::string NewBaselineFile;
  std::string ChangedSince;

  unsigned Jobs = 0;
  unsigned TimeoutSeconds = 0;
  uint64_t MaxFileSize = 0;
  /// Empty when nothing is to be cached.
  std::string CacheFolder;
  uint64_t CacheSize = 0;
  bool CacheStats = false;

  std::optional<std::string> Explain;
  bool ListChecks = false;
  bool ListFixKinds = false;
  /// Set by the write-database subcommand.
  std::optional<std::string> DatabaseFile;

  bool editsCode() const { return Fix || FixNotes || Diff; }
  bool isForPeople() const {
    return Output == Format::Text || Output == Format::Concise;
  }
  /// Standard output holds a patch or the fixed source, and so nothing else.
  bool printsCode() const { return Diff || (UnsavedText && editsCode()); }
};

/// Prints the cause and returns nothing on bad usage. Exits after `--help` and
/// `--version`.
std::optional<Options> parseCommandLine(int Count, const char **Arguments);

} // namespace cuda_tidy
