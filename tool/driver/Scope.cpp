#include "tool/driver/Scope.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

Error Scope::survey() {
  if (Error E = Project::create(CommandLine.Compile).moveInto(Compiling))
    return E;
  Found.emplace(*Compiling,
                SurveyRequest{CommandLine.Paths,
                              [this](StringRef Path, bool IsDirectory) {
                                return Excluded.excludedBy(Path, IsDirectory);
                              },
                              CommandLine.UnsavedText,
                              CommandLine.Editor.has_value()},
                Memo);
  if (Error E = Found->run())
    return E;
  for (const std::string &Notice : named().Notices)
    errs() << "cuda-tidy: " << Notice << '\n';
  return Error::success();
}

Error Scope::findTargets() {
  if (Error E = survey())
    return E;
  Found->widen();
  for (const std::string &Path : CommandLine.Paths)
    NamedFiles.insert(realPath(absolutePath(Path)));

  std::vector<const PlannedUnit *> Plans = Found->includers();
  size_t Includers = Plans.size();
  append_range(Plans, make_pointer_range(named().Units));
  for (auto [Index, Plan] : enumerate(Plans)) {
    Expected<const Target *> T = adopt(*Plan, Index < Includers);
    if (!T)
      return T.takeError();
    if (*T)
      Targets.push_back(*T);
    else
      DroppedUnits.emplace_back(Plan->Command.Path, "no checks are enabled");
  }
  llvm::sort(Targets, [](const Target *A, const Target *B) {
    return A->Source.Path < B->Source.Path;
  });
  return Error::success();
}

Error Scope::noSources() const {
  bool HasExcluded = any_of(named().Others, [](const PassedOver &Each) {
    return Each.Why == PassedOver::Cause::Excluded;
  });
  return createStringError(
      "no CUDA source files were found in " +
      (CommandLine.Paths.empty() ? "the working folder"
                                 : join(CommandLine.Paths, ", ")) +
      (HasExcluded ? ", apart from what is excluded" : ""));
}

Error Scope::requireTargets() const {
  bool NamesOnlyFiles = !CommandLine.Paths.empty() &&
                        none_of(CommandLine.Paths, [](const std::string &P) {
                          return sys::fs::is_directory(P);
                        });
  if (!Targets.empty() || CommandLine.UnsavedText ||
      (CommandLine.AllowPartial && NamesOnlyFiles))
    return Error::success();
  if (!DroppedUnits.empty())
    return createStringError("no checks are enabled");
  return noSources();
}

Expected<const Target *> Scope::adopt(const PlannedUnit &Plan,
                                      bool IsIncluder) {
  Expected<const Settings &> Own =
      Config.forFolder(sys::path::parent_path(Plan.Command.Path));
  if (!Own)
    return Own.takeError();
  if (Own->Checks.empty())
    return nullptr;
  Target &T = Adopted.emplace_back(
      Target{Plan.Command,
             realPath(Plan.Command.Path),
             &*Own,
             {},
             IsIncluder,
             (Plan.Includes.Traits & TestsArchitecture) != 0});
  for (StringRef File : Plan.Includes.Files.keys())
    T.MayInclude.push_back(File.str());
  // clangd gives a header the command of any neighbour, CUDA or not.
  if (const std::optional<EditorRequest> &Editor = CommandLine.Editor;
      Editor && !Editor->Flags.empty() && NamedFiles.count(T.File) &&
      (Editor->Language == T.Source.Language ||
       Editor->Language == SourceLanguage::Cuda)) {
    T.Source.Language = Editor->Language;
    T.Source.Directory = Editor->Directory;
    T.Source.Flags = Editor->Flags;
  }
  Own->adjustFlags(T.Source.Flags);
  return &T;
}

void Scope::keepOnly(function_ref<bool(const Target &)> IsKept,
                     StringRef Reason) {
  std::vector<const Target *> Kept;
  for (const Target *T : Targets)
    if (IsKept(*T))
      Kept.push_back(T);
    else
      DroppedUnits.emplace_back(T->Source.Path, Reason);
  IsNarrowed |= Kept.size() < Targets.size();
  Targets = std::move(Kept);
}

ArrayRef<const Target *> Scope::projectUnits() {
  if (std::exchange(KnowsProject, true))
    return ProjectUnits;
  StringSet<> Known;
  for (const Target &T : Adopted)
    Known.insert(T.File);
  for (const PassedOver &Each : Found->project().Others)
    if (Each.Why == PassedOver::Cause::Broken)
      Broken.push_back(Each);
  for (const PlannedUnit &Plan : Found->project().Units)
    if (Known.insert(realPath(Plan.Command.Path)).second)
      if (Error E = adopt(Plan, /*IsIncluder=*/false).takeError())
        Broken.push_back({Plan.Command.Path, PassedOver::Cause::Broken,
                          toString(std::move(E))});
  append_range(ProjectUnits, make_pointer_range(Adopted));
  return ProjectUnits;
}

bool Scope::isNear(const Target &T, StringRef Path) {
  return isSpelledWithin(Path,
                         Found->projectOf(sys::path::parent_path(T.File)));
}

Scope::Visibility Scope::visibilityOf(const Target &T,
                                      const std::string &File) {
  bool IsNamed = NamedFiles.count(File);
  if (T.IsIncluder && !IsNamed)
    return Visibility::NotAskedFor;
  if (File == T.File)
    return Visibility::Shown;
  if (!Excluded.excludedBy(File, /*IsDirectory=*/false).empty())
    return Visibility::Excluded;
  // A source file that another includes is no header.
  return IsNamed || kindOfFile(File) == FileKind::Cuda ||
                 T.Config->reportsIn(File)
             ? Visibility::Shown
             : Visibility::Filtered;
}

} // namespace cuda_tidy
