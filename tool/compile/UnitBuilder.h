// Works out the unit of one file at a time. It remembers what it has read from
// the disk, so it lives for one request.
#pragma once

#include "tool/compile/Database.h"
#include "tool/compile/IncludeGraph.h"
#include "tool/compile/Project.h"
#include "tool/compile/Toolkit.h"

namespace cuda_tidy {

/// What holds for every request.
struct CompileSettings {
  CompileOptions Options;
  OwnFiles Own;
  std::optional<Toolkit> Cuda;
};

struct PlannedUnit {
  Unit Command;
  IncludeClosure Includes;
  /// Flags that neither nvcc nor Clang knows, which were left out.
  std::vector<std::string> UnknownFlags;
};

class UnitBuilder {
public:
  UnitBuilder(const CompileSettings &Settings, FileMemo &Memo);

  /// From File's entry in its database; failing that, with the flags of the
  /// nearest entry, if any, and include paths inferred from the tree.
  llvm::Expected<PlannedUnit> planFile(llvm::StringRef File);

  llvm::Expected<PlannedUnit> planEntry(const DatabaseEntry &Entry);

  /// The database of `-p`, or else the nearest above Directory. May be null.
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Directory);

  SourceTree &tree() { return Tree; }
  IncludeGraph &graph() { return Graph; }

private:
  llvm::Expected<PlannedUnit> plan(llvm::StringRef File,
                                   const DatabaseEntry *Entry, bool IsOwnEntry);
  SourceLanguage languageOf(llvm::StringRef File);
  const std::optional<Toolkit> &toolkitFor(const DatabaseEntry *Entry);

  const CompileSettings &Settings;
  SourceTree Tree;
  IncludeGraph Graph;
  llvm::StringMap<std::string> DatabaseInFolder;
  llvm::StringMap<Database> Databases;
  llvm::StringMap<std::optional<Toolkit>> ToolkitOfCompiler;
};

} // namespace cuda_tidy
