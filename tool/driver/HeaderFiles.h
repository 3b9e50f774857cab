// What the units of one run learn of the headers on the disk, each thing once.
#pragma once

#include "tool/cache/Inputs.h"
#include "tool/compile/Directives.h"
#include "tool/compile/Unit.h"

namespace cuda_tidy {

class HeaderFiles {
public:
  HeaderFiles(const EditedFiles &Edits, uint64_t MaxFileSize)
      : Edits(Edits), MaxFileSize(MaxFileSize) {}

  /// The real path of a regular file; else empty.
  const std::string &find(const llvm::Twine &Path);
  const FileDirectives &directives(llvm::StringRef RealPath);
  /// The header in the first of the unit's folders that holds it; else empty.
  /// Nothing if that cannot be told.
  std::optional<std::string> locate(const Unit &Source, llvm::StringRef Name);
  /// Whether a header that was located is surely read at each include.
  bool lacksGuard(llvm::StringRef Path);

private:
  const EditedFiles &Edits;
  uint64_t MaxFileSize;
  llvm::StringMap<std::string> RealPaths;
  llvm::StringMap<FileDirectives> Directives;
  /// By flags.
  std::map<std::vector<std::string>, std::optional<std::vector<std::string>>>
      Folders;
};

} // namespace cuda_tidy
