// compile_commands.json: finding and reading it.
#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace cuda_tidy {

struct DatabaseEntry {
  /// Both absolute.
  std::string Directory, File;
  /// The compiler or its launcher, then the arguments.
  std::vector<std::string> CommandLine;

  /// The word that names nvcc, behind any launcher; empty for other compilers.
  llvm::StringRef nvcc() const;
};

class Database {
public:
  /// Reads a database, or the one in a build folder. An error names the file
  /// and the cause.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// The database in Directory or in one of its usual build folders, or empty.
  static std::string locate(llvm::StringRef Directory);

  llvm::StringRef path() const { return Path; }

  /// One entry for each file.
  const std::vector<DatabaseEntry> &entries() const { return Entries; }

  const DatabaseEntry *find(llvm::StringRef File) const;

  /// The entry whose flags best suit a file that has none of its own: of the
  /// same kind, CUDA or not, and closest in the tree. Its options files exist.
  const DatabaseEntry *nearest(llvm::StringRef File, bool WantCuda) const;

private:
  void add(DatabaseEntry Entry);

  std::string Path;
  std::vector<DatabaseEntry> Entries;
  llvm::StringMap<size_t> ByRealPath;

  /// The indexes of the entries of one kind that may lend their flags.
  struct Lenders {
    std::map<std::string, size_t> Sorted;
    llvm::StringMap<size_t> FirstByPrefix;
  };
  /// For host compilers, and for CUDA.
  mutable Lenders ByKind[2];
};

} // namespace cuda_tidy
