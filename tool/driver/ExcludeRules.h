// The files that --exclude and the option cuda.Exclude leave out.
#pragma once

#include "tool/compile/GitIgnore.h"
#include "tool/driver/Options.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy {

/// The rules of every .clang-tidy above a path apply, as those of .gitignore
/// do: a vendored library's own file must not bring the library back in.
class ExcludeRules {
public:
  explicit ExcludeRules(const Options &CommandLine);

  /// The setting that excludes an absolute path or a folder above it, or empty.
  std::string excludedBy(llvm::StringRef Path, bool IsDirectory);

private:
  struct Setting {
    std::string Name;
    /// Where the patterns start.
    std::string Folder;
    GitIgnore Patterns;
  };
  struct Folder {
    std::string ExcludedBy;
    /// Those that apply to what the folder holds.
    std::vector<const Setting *> Settings;
  };

  const Setting *add(std::string Name, llvm::StringRef Base,
                     llvm::StringRef Patterns, char Separator);
  const Folder &folderAt(llvm::StringRef Path);

  const Options &CommandLine;
  std::vector<std::unique_ptr<Setting>> Settings;
  /// Stands above the root.
  Folder Outermost;
  llvm::StringMap<Folder> Folders;
};

} // namespace cuda_tidy
