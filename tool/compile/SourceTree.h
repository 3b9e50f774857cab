// The folders of a project, each read at most once.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy {

class GitIgnore;

enum class FileKind { Cuda, Cxx, C, Header, Other };

/// Going by the extension.
FileKind kindOfFile(llvm::StringRef Path);

/// Whether CMake generated Directory, apart from the sources.
bool isBuildFolder(llvm::StringRef Directory);

/// A home folder, /tmp and their parents hold unrelated things.
bool holdsManyProjects(llvm::StringRef Directory);

/// Names the setting that excludes an absolute path; empty if none does.
using Exclusions =
    std::function<std::string(llvm::StringRef Path, bool IsDirectory)>;

/// A file or a folder that is not linted as a unit of its own.
struct PassedOver {
  enum class Cause {
    /// Detail is a unit that includes it.
    Included,
    /// Detail is another name of the same file.
    Link,
    /// Detail is the setting.
    Excluded,
    /// Detail is why it, or its command, cannot be read.
    Broken,
    NoRegularFile,
    Ignored,
    HiddenFolder,
    BuildFolder,
    LinkUpwards,
    NoCuda,
    Hip,
  };
  /// Absolute.
  std::string Path;
  Cause Why;
  std::string Detail;
};

class SourceTree {
public:
  struct Walk {
    std::vector<std::string> Sources;
    std::vector<PassedOver> Others;
    std::vector<std::string> Notices;
  };
  /// The sources and headers below Directory. Leaves out hidden, excluded and
  /// build folders, and what .gitignore files name unless git tracks it.
  const Walk &sourcesBelow(llvm::StringRef Directory,
                           const Exclusions &Excluded);

  /// The sources and headers in Directory itself.
  std::vector<std::string> sourcesIn(llvm::StringRef Directory);

  /// The absolute path of the regular file of that name there; else empty.
  const std::string &fileIn(llvm::StringRef Directory, llvm::StringRef Name);

  /// Directory and its parents, up to the top of its project: the repository,
  /// or else the outermost that has a build file or a licence, or is the
  /// working folder.
  llvm::ArrayRef<std::string> foldersUpToRoot(llvm::StringRef Directory);

  /// The top of the project that a run from the working folder takes Directory
  /// for a part of. That of a submodule is the repository around it.
  std::string projectOf(llvm::StringRef Directory);

  /// Of the project's folders from which `#include` finds Name, the nearest to
  /// Directory that Suits; empty if there is none. Ignored folders count here,
  /// because generated and vendored headers live in them.
  std::string
  findIncludeFolder(llvm::StringRef Name, llvm::StringRef Directory,
                    llvm::function_ref<bool(llvm::StringRef)> Suits);

private:
  struct Listing {
    /// Sorted names.
    std::vector<std::string> Files, Folders, LinkedFolders;
    /// Not sorted. Odd files are dangling links, pipes and the like.
    std::vector<std::string> SkippedFolders, OddFiles;
    std::error_code Failure;
  };
  /// For each file name, the paths that end in it, shallowest first.
  using NameIndex = llvm::StringMap<std::vector<std::string>>;

  void addFiles(llvm::StringRef Directory, const GitIgnore &Rules, Walk &Found);
  void addTracked(llvm::StringRef Top, Walk &Found);
  const Listing &list(llvm::StringRef Directory);
  const NameIndex &indexBelow(llvm::StringRef Directory);

  llvm::StringMap<Listing> Listings;
  llvm::StringMap<llvm::StringMap<std::string>> FilesByFolder;
  llvm::StringMap<NameIndex> Indexes;
  llvm::StringMap<Walk> Walks;
  std::optional<std::string> WorkingRepository;
  llvm::StringMap<std::vector<std::string>> Ancestors;
};

} // namespace cuda_tidy
