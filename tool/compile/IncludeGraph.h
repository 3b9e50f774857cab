// Which of a project's files a source includes, and from which folders.
#pragma once

#include "tool/cache/FileMemo.h"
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
  /// Where such a folder comes behind the system's: how the names of its
  /// headers begin, which are the project's all the same.
  std::vector<std::string> OwnPrefixes;
};

class IncludeGraph {
public:
  /// CudaFolders hold CUDA's headers, which are not the project's.
  IncludeGraph(SourceTree &Tree, FileMemo &Memo,
               std::vector<std::string> CudaFolders);

  /// Empty for a file that cannot be read; the parser reports that.
  const SourceScan &scan(llvm::StringRef File);

  /// Whether one of the files may include a name with one of these endings.
  /// Much quicker than to scan them.
  bool mayIncludeAny(llvm::ArrayRef<std::string> Files,
                     llvm::ArrayRef<llvm::StringRef> Endings);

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
  std::string inferHeader(const IncludeDirective &Include,
                          llvm::StringRef Directory,
                          std::vector<SearchPath> &Paths,
                          IncludeClosure &Result);
  void sortIfFree(std::vector<SearchPath> &Folders,
                  const llvm::StringSet<> &Names);
  const std::string &inferFolder(llvm::StringRef Name,
                                 llvm::StringRef Directory);
  std::string seekFolder(llvm::StringRef Name, llvm::StringRef Directory);

  /// How a folder's headers relate to the system's.
  struct Overlap {
    bool HidesSystemHeader = false;
    std::vector<std::string> OwnPrefixes;
  };
  const Overlap &overlapOf(llvm::StringRef Folder);
  void compareWithSystem(llvm::StringRef Folder, llvm::StringRef Below,
                         Overlap &Result);
  bool holds(llvm::StringRef Directory, llvm::StringRef Name) {
    return !Tree.fileIn(Directory, Name).empty();
  }

  SourceTree &Tree;
  FileMemo &Memo;
  std::vector<std::string> CudaFolders;
  /// Those, and the folders of the C and C++ libraries.
  std::vector<std::string> SystemFolders;
  llvm::StringMap<Overlap> Overlaps;
  llvm::StringMap<SourceScan> Scans;
  llvm::StringMap<std::string> RealPaths;
  /// By the folder of the source, then by the header's name.
  llvm::StringMap<llvm::StringMap<std::string>> InferredFolders;
};

} // namespace cuda_tidy
