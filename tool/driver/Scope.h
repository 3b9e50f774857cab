// Which units a run lints, which files it reports on, and what it leaves out.
#pragma once

#include "tool/compile/Survey.h"
#include "tool/driver/ExcludeRules.h"
#include "tool/driver/Outcome.h"
#include <deque>

namespace cuda_tidy {

class Scope {
public:
  /// The cache, if there is one, keeps what is read from the project's files.
  explicit Scope(const Options &CommandLine, const CacheStore *Cache = nullptr)
      : CommandLine(CommandLine), Config(CommandLine), Excluded(CommandLine),
        Memo(Cache) {}

  FileMemo &memo() { return Memo; }

  /// Finds the units of the named paths, and no more. Prints any notices.
  llvm::Error survey();
  const Selection &named() const { return Found->chosen(); }

  /// Surveys, and chooses the targets.
  llvm::Error findTargets();

  /// Fails if the run would pass having checked nothing, unless it was given
  /// files by a hook or an editor, which cannot know what is switched off.
  llvm::Error requireTargets() const;

  llvm::Error noSources() const;

  /// The units to lint, sorted by path.
  llvm::ArrayRef<const Target *> targets() const { return Targets; }

  /// Drops the other targets, which stay among the project's units.
  void keepOnly(llvm::function_ref<bool(const Target &)> IsKept,
                llvm::StringRef Reason);

  /// The targets, and all else that a run on the whole project would lint. The
  /// first call may have to read the whole project.
  llvm::ArrayRef<const Target *> projectUnits();

  /// The project's files that are no units because their command is at fault.
  llvm::ArrayRef<PassedOver> brokenFiles() const { return Broken; }

  /// Whether Path lies in the same project as a target.
  bool isNear(const Target &T, llvm::StringRef Path);

  /// Whether the targets are all the units of their projects.
  bool isWholeProject() const { return Found->isWholeProject() && !IsNarrowed; }

  enum class Visibility { Shown, Filtered, Excluded, NotAskedFor };
  /// For the findings that a target has in a file, given by its real path.
  Visibility visibilityOf(const Target &T, const std::string &File);

  /// Units that are not linted after all, with the reason.
  using Dropped = std::vector<std::pair<std::string, std::string>>;
  const Dropped &dropped() const { return DroppedUnits; }

private:
  /// Null if no check is on for it.
  llvm::Expected<const Target *> adopt(const PlannedUnit &Plan,
                                       bool IsIncluder);

  const Options &CommandLine;
  Configuration Config;
  ExcludeRules Excluded;
  FileMemo Memo;
  std::unique_ptr<Project> Compiling;
  std::optional<Survey> Found;
  std::set<std::string> NamedFiles;

  std::deque<Target> Adopted;
  std::vector<const Target *> Targets, ProjectUnits;
  std::vector<PassedOver> Broken;
  Dropped DroppedUnits;
  bool IsNarrowed = false, KnowsProject = false;
};

} // namespace cuda_tidy
