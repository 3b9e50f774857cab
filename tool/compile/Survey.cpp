#include "tool/compile/Survey.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

using Cause = PassedOver::Cause;

Survey::Survey(const Project &Owner, SurveyRequest Request, FileMemo &Memo)
    : Settings(Owner.settings()), Request(std::move(Request)),
      Builder(Settings, Memo) {}

Error Survey::run() {
  UnitSelector Selector(Builder, Request.Excluded, UnitSelector::OnError::Fail);
  bool HasBuildPath = !Settings.Options.BuildPath.empty();
  if (Request.Paths.empty())
    if (Error Failure = HasBuildPath ? Selector.addDatabase(absolutePath("."))
                                     : addPath(".", Selector))
      return Failure;
  for (const std::string &Path : Request.Paths)
    if (Error Failure = addPath(Path, Selector))
      return Failure;
  Chosen = Selector.finish();

  std::vector<std::string> Folders = NamedFolders;
  for (StringRef File : NamedFiles)
    Folders.push_back(sys::path::parent_path(File).str());
  for (StringRef Folder : Folders)
    if (std::string Root = projectOf(Folder);
        none_of(NamedFolders,
                [&](StringRef Named) { return isSpelledWithin(Root, Named); }))
      Roots.insert(Root);
  // With -p, the project is what that build compiles.
  if (HasBuildPath) {
    LacksDatabase = !Roots.empty();
    Roots.clear();
  }
  return Error::success();
}

void Survey::widen() {
  if (isWholeProject())
    return;
  adoptCallers();
  findIncluders();
}

Error Survey::addPath(StringRef Spelled, UnitSelector &Selector) {
  std::string Path = absolutePath(Spelled);
  sys::fs::file_status Status;
  if (Request.UnsavedText)
    Builder.graph().substitute(Path, *Request.UnsavedText);
  else if (std::error_code Failure = sys::fs::status(Spelled, Status))
    return createFileError(Spelled, Failure);
  if (Request.UnsavedText || sys::fs::is_regular_file(Status)) {
    NamedFiles.push_back(Path);
    return Selector.addFile(Path, /*IsNamed=*/!Request.OnlyIfUsesCuda);
  }
  if (!sys::fs::is_directory(Status))
    return createStringError("'" + Spelled + "' is not a file or a folder");
  if (isBuildFolder(Path))
    return Selector.addDatabase(Path);
  NamedFolders.push_back(Path);
  return Selector.addFolder(Path);
}

const Selection &Survey::project() {
  if (Whole)
    return *Whole;
  UnitSelector Selector(Builder, Request.Excluded,
                        UnitSelector::OnError::PassOver);
  if (LacksDatabase)
    cantFail(Selector.addDatabase(absolutePath(".")));
  for (const std::string &Root : Roots)
    if (!holdsManyProjects(Root))
      cantFail(Selector.addFolder(Root));
    else
      for (const std::string &File : Builder.tree().sourcesIn(Root))
        cantFail(Selector.addFile(File, /*IsNamed=*/false));
  return Whole.emplace(Selector.finish());
}

/// A file with no CUDA of its own may call a function that allocates with it,
/// which only the whole project shows.
void Survey::adoptCallers() {
  StringSet<> Plain;
  for (const PassedOver &Each : Chosen.Others)
    if (Each.Why == Cause::NoCuda && kindOfFile(Each.Path) != FileKind::Header)
      Plain.insert(Each.Path);
  if (Plain.empty())
    return;
  for (const PlannedUnit &Plan : project().Units)
    if (Plain.erase(Plan.Command.Path))
      Chosen.Units.push_back(Plan);
  erase_if(Chosen.Others, [&](const PassedOver &Each) {
    return Each.Why == Cause::NoCuda &&
           kindOfFile(Each.Path) != FileKind::Header &&
           !Plain.contains(Each.Path);
  });
  llvm::sort(Chosen.Units, [](const PlannedUnit &A, const PlannedUnit &B) {
    return A.Command.Path < B.Command.Path;
  });
}

/// A quick look that spares most runs the survey of the whole project.
bool Survey::mayBeIncluded(ArrayRef<std::string> Sources) {
  std::vector<StringRef> Endings;
  for (StringRef Source : Sources)
    Endings.push_back(sys::path::filename(Source));
  std::set<std::string> Tops = Roots;
  if (LacksDatabase)
    Tops.insert(projectOf(sys::path::parent_path(Sources.front())));
  return any_of(Tops, [&](const std::string &Top) {
    SourceTree &Tree = Builder.tree();
    return Builder.graph().mayIncludeAny(
        holdsManyProjects(Top)
            ? Tree.sourcesIn(Top)
            : Tree.sourcesBelow(Top, Request.Excluded).Sources,
        Endings);
  });
}

void Survey::findIncluders() {
  IncludeGraph &Graph = Builder.graph();
  StringMap<const Unit *> Own;
  for (const PlannedUnit &Plan : Chosen.Units)
    Own[Graph.identity(Plan.Command.Path)] = &Plan.Command;
  std::vector<std::string> Parts;
  for (const std::string &File : NamedFiles) {
    const Unit *Alone = Own.lookup(Graph.identity(File));
    if (Request.Excluded(File, /*IsDirectory=*/false).empty() &&
        !(Alone && standsAlone(*Alone, Graph)))
      Parts.push_back(File);
  }
  auto IsHeader = [](StringRef File) {
    return kindOfFile(File) == FileKind::Header;
  };
  if (Parts.empty() || (none_of(Parts, IsHeader) && !mayBeIncluded(Parts)))
    return;

  StringMap<std::string> CoveredBy;
  for (const PlannedUnit &Plan : project().Units) {
    if (Own.contains(Graph.identity(Plan.Command.Path)))
      continue;
    bool IncludesAny = false;
    for (const std::string &File : Parts) {
      StringRef Identity = Graph.identity(File);
      IncludesAny |= Plan.Includes.Files.contains(Identity);
      if (const Unit *Alone = Own.lookup(Identity);
          Alone && surelyCovers(Plan, *Alone, Graph))
        CoveredBy.try_emplace(Alone->Path, Plan.Command.Path);
    }
    if (IncludesAny)
      Includers.push_back(&Plan);
  }
  for (const auto &[File, Includer] : CoveredBy)
    Chosen.Others.push_back({File.str(), Cause::Included, Includer});
  erase_if(Chosen.Units, [&](const PlannedUnit &Plan) {
    return CoveredBy.contains(Plan.Command.Path);
  });
}

} // namespace cuda_tidy
