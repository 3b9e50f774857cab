// From what the user names to the translation units that cover it, and to the
// rest of their project.
#pragma once

#include "tool/compile/UnitSelection.h"

namespace cuda_tidy {

struct SurveyRequest {
  /// Files and folders. None means the working folder, or the database of `-p`.
  std::vector<std::string> Paths;
  Exclusions Excluded;
  /// Stands in for the only path, which need not be on the disk.
  std::optional<std::string> UnsavedText;
  /// Take a named file only if a run on its folder would.
  bool OnlyIfUsesCuda = false;
};

class Survey {
public:
  Survey(const Project &Owner, SurveyRequest Request, FileMemo &Memo);

  /// Fails on a missing path or a malformed command. May find no unit.
  llvm::Error run();

  /// Takes in what else the paths need to show all that they would show in a
  /// run on the whole project.
  void widen();

  /// The units that cover the paths.
  const Selection &chosen() const { return Chosen; }

  /// Units from outside the paths that include a named file. Only through them
  /// does a header show what it shows in a run on the whole project.
  const std::vector<const PlannedUnit *> &includers() const {
    return Includers;
  }

  /// What a run on the whole project would choose, worked out on first use.
  /// Empty if this is such a run.
  const Selection &project();

  bool isWholeProject() const { return Roots.empty() && !LacksDatabase; }

  std::string projectOf(llvm::StringRef Directory) {
    return Builder.tree().projectOf(Directory);
  }

private:
  llvm::Error addPath(llvm::StringRef Spelled, UnitSelector &Selector);
  void adoptCallers();
  void findIncluders();
  bool mayBeIncluded(llvm::ArrayRef<std::string> Sources);

  const CompileSettings &Settings;
  SurveyRequest Request;
  UnitBuilder Builder;
  /// Absolute.
  std::vector<std::string> NamedFiles, NamedFolders;
  /// The projects of which only a part was asked for; with `-p`, the database.
  std::set<std::string> Roots;
  bool LacksDatabase = false;
  Selection Chosen;
  std::vector<const PlannedUnit *> Includers;
  std::optional<Selection> Whole;
};

} // namespace cuda_tidy
