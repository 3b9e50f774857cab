// Which of a project's files a source includes, and from which folders.
#pragma once

#include "tool/compile/BuildFlags.h"
#include "tool/compile/SourceScan.h"
#include "tool/compile/SourceTree.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy {

/// The project's own files that one source reaches, on any branch of `#if`.
struct IncludeClosure {
  /// By real path, without the source itself. True if no `#if` is in the way.
  llvm::StringMap<bool> Files;
  /// The traits of the source and of all those files.
  unsigned Traits = 0;
  /// The folders that must be searched besides the given ones.
  std::vector<SearchPath> InferredPaths;
};

class IncludeGraph {
public:
  /// CudaFolders hold CUDA's headers, which are not the project's.
  IncludeGraph(SourceTree &Tree, std::vector<std::string> CudaFolders)
      : Tree(Tree), CudaFolders(std::move(CudaFolders)) {}

  /// Empty for a file that cannot be read; the parser reports that.
  const SourceScan &scan(llvm::StringRef File);

  /// Takes Text, which a NUL follows, in place of what the disk holds.
  void substitute(llvm::StringRef File, llvm::StringRef Text) {
    Scans[File] = Scans[identity(File)] = scanSource(Text);
  }

  /// With Infer, a header that Flags do not find is sought in the tree.
  IncludeClosure closureOf(llvm::StringRef Source, const BuildFlags &Flags,
                           bool Infer);

  /// The real path, remembered.
  llvm::StringRef identity(llvm::StringRef File);

private:
  std::string find(const IncludeDirective &Include, llvm::StringRef Includer,
                   llvm::ArrayRef<SearchPath> Paths);
  bool belongsToSystem(const IncludeDirective &Include,
                       llvm::ArrayRef<SearchPath> Paths);
  std::string inferFolder(llvm::StringRef Name, llvm::StringRef Directory);
  bool holds(llvm::StringRef Directory, llvm::StringRef Name);

  SourceTree &Tree;
  std::vector<std::string> CudaFolders;
  llvm::StringMap<SourceScan> Scans;
  llvm::StringMap<std::string> RealPaths;
  llvm::StringMap<bool> Exists;
};

} // namespace cuda_tidy
