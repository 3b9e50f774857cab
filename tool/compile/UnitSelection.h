// Chooses the translation units that cover some files and folders.
#pragma once

#include "tool/compile/UnitBuilder.h"
#include <map>
#include <set>

namespace cuda_tidy {

struct Selection {
  /// Sorted by path, one for each file.
  std::vector<PlannedUnit> Units;
  /// The files and folders that were met and are no units.
  std::vector<PassedOver> Others;
  /// Things the user should know, such as an ignored flag; for standard error.
  std::vector<std::string> Notices;
};

/// A file with an entry in the database, or with `main`, is a unit even if
/// another includes it.
bool standsAlone(const Unit &U, IncludeGraph &Graph);

/// Whether parsing Includer surely shows all that File holds. An `#if` may be
/// false, and a host compiler does not see what `__CUDACC__` guards.
bool surelyCovers(const PlannedUnit &Includer, const Unit &File,
                  IncludeGraph &Graph);

class UnitSelector {
public:
  /// What to do about a folder or a command that cannot be read.
  enum class OnError { Fail, PassOver };

  UnitSelector(UnitBuilder &Builder, const Exclusions &Excluded, OnError Policy)
      : Builder(Builder), Graph(Builder.graph()), Excluded(Excluded),
        Policy(Policy) {}

  /// Paths are absolute. A file that is named is linted whatever it holds.
  llvm::Error addFile(llvm::StringRef File, bool IsNamed);
  llvm::Error addFolder(llvm::StringRef Folder);
  /// The entries of the database that serves Directory.
  llvm::Error addDatabase(llvm::StringRef Directory);

  Selection finish();

private:
  struct Candidate {
    PlannedUnit Plan;
    bool IsNamed = false;
    bool IsWanted = false;
    bool NeedsHip = false;
    /// A unit that includes it; surely, if no `#if` is in the way.
    std::string CoveredBy;
    bool IsSurelyCovered = false;

    const std::string &path() const { return Plan.Command.Path; }
    bool isCovered() const { return !CoveredBy.empty(); }
  };

  bool isExcluded(llvm::StringRef File);
  llvm::Error add(llvm::StringRef File, llvm::Expected<PlannedUnit> Plan,
                  bool IsNamed);
  llvm::Error handle(llvm::StringRef Path, llvm::Error Failure);
  void markWanted();
  void markCovered();
  void adoptIncluders();
  std::optional<PlannedUnit> findIncluder(const Candidate &Fragment);
  bool includesFragments(llvm::StringRef Folder);

  UnitBuilder &Builder;
  IncludeGraph &Graph;
  const Exclusions &Excluded;
  OnError Policy;
  /// By real path, which Graph owns.
  std::map<llvm::StringRef, Candidate> Candidates;
  llvm::StringMap<bool> FolderIncludesFragments;
  std::vector<PassedOver> Others;
  std::set<std::string> Notices;
};

} // namespace cuda_tidy
