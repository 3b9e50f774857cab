// The settings of each file, from .clang-tidy files and the command line.
#pragma once

#include "tool/driver/Options.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Regex.h"
#include <map>

namespace clang::tidy {
struct ClangTidyOptions;
} // namespace clang::tidy

namespace cuda_tidy {

struct Settings {
  /// The names of the enabled checks, sorted.
  std::vector<std::string> Checks;
  /// Sorted by name.
  std::vector<std::pair<std::string, std::string>> CheckOptions;
  std::vector<std::string> FlagsBefore, FlagsAfter, RemovedFlags;
  std::optional<llvm::Regex> ShownHeaders, HiddenHeaders;

  /// Whether a parse may print something, which no cached result would.
  bool dumpsFacts() const;
  bool reportsIn(llvm::StringRef Header) const;
  void adjustFlags(std::vector<std::string> &Flags) const;
};

/// The value of cuda.Exclude in a configuration file. Empty if the file is at
/// fault, which is reported where it governs a unit.
std::string excludesIn(llvm::StringRef File);

class Configuration {
public:
  explicit Configuration(const Options &CommandLine)
      : CommandLine(CommandLine) {}

  /// The settings of files in this absolute folder. Errors name the
  /// configuration file and the cause.
  llvm::Expected<const Settings &> forFolder(llvm::StringRef Folder);

private:
  llvm::Expected<Settings> resolve(const clang::tidy::ClangTidyOptions &Files,
                                   llvm::StringRef Folder) const;

  const Options &CommandLine;
  std::map<std::string, Settings, std::less<>> ByFolder;
};

} // namespace cuda_tidy
