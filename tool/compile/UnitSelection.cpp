#include "tool/compile/UnitSelection.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

using Cause = PassedOver::Cause;

bool isCudaHeader(StringRef Path) { return Path.ends_with_insensitive(".cuh"); }

bool mentionsAny(StringRef File, const StringSet<> &Names) {
  auto IsWordPart = [](char C) { return isAlnum(C) || C == '_'; };
  auto Buffer = MemoryBuffer::getFile(File);
  for (StringRef Rest = Buffer ? (*Buffer)->getBuffer() : ""; !Rest.empty();
       Rest = Rest.drop_while(IsWordPart).drop_until(IsWordPart))
    if (Names.contains(Rest.take_while(IsWordPart)))
      return true;
  return false;
}

/// For a file in which the scan saw nothing: it may be unreadable, too large to
/// scan, or UTF-16. If it may use CUDA, linting it will name the cause.
bool mayHideCuda(StringRef File) {
  auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return sys::fs::exists(File);
  std::string Text = (*Buffer)->getBuffer().str();
  llvm::erase(Text, '\0');
  StringRef Narrow = Text;
  if (!Narrow.consume_front("\xFF\xFE"))
    Narrow.consume_front("\xFE\xFF");
  return scanSource(Narrow).Traits & UsesCuda;
}

} // namespace

bool UnitSelector::isExcluded(StringRef File) {
  std::string By = Excluded(File, /*IsDirectory=*/false);
  if (!By.empty())
    Others.push_back({File.str(), Cause::Excluded, By});
  return !By.empty();
}

Error UnitSelector::handle(StringRef Path, Error Failure) {
  if (!Failure || Policy == OnError::Fail)
    return Failure;
  Others.push_back({Path.str(), Cause::Broken, toString(std::move(Failure))});
  return Error::success();
}

Error UnitSelector::addFolder(StringRef Folder) {
  SourceTree::Walk Found = Builder.tree().sourcesBelow(Folder, Excluded);
  Notices.insert(Found.Notices.begin(), Found.Notices.end());
  for (PassedOver &Each : Found.Others)
    if (Each.Why == Cause::Broken && Policy == OnError::Fail)
      return createFileError(Each.Path, createStringError(Each.Detail));
    else
      Others.push_back(std::move(Each));
  // A file that links lead to is known by its own name.
  for (bool Links : {false, true})
    for (const std::string &File : Found.Sources)
      if (sys::fs::is_symlink_file(File) == Links)
        if (Error Failure = addFile(File, /*IsNamed=*/false))
          return Failure;
  return Error::success();
}

Error UnitSelector::addDatabase(StringRef Directory) {
  Expected<const Database *> Commands = Builder.databaseFor(Directory);
  if (!Commands || !*Commands)
    return handle(Directory, Commands.takeError());
  for (const DatabaseEntry &Entry : (*Commands)->entries()) {
    if ((kindOfFile(Entry.File) == FileKind::Other && Entry.nvcc().empty()) ||
        isExcluded(Entry.File))
      continue;
    if (!sys::fs::exists(Entry.File))
      Notices.insert("'" + Entry.File +
                     "' is in the compile database but not on the disk; "
                     "configure or build the project again");
    // A CUDA file that is missing must fail the run, not slip out of it.
    if (Error Failure =
            add(Entry.File, Builder.planEntry(Entry), /*IsNamed=*/false))
      return Failure;
  }
  return Error::success();
}

Error UnitSelector::addFile(StringRef File, bool IsNamed) {
  if (isExcluded(File))
    return Error::success();
  auto Known = Candidates.find(Graph.identity(File));
  if (Known == Candidates.end())
    return add(File, Builder.planFile(File), IsNamed);
  Known->second.IsNamed |= IsNamed;
  if (Known->second.path() != File)
    Others.push_back({File.str(), Cause::Link, Known->second.path()});
  return Error::success();
}

Error UnitSelector::add(StringRef File, Expected<PlannedUnit> Plan,
                        bool IsNamed) {
  if (!Plan)
    return handle(File, Plan.takeError());
  Candidates.try_emplace(Graph.identity(File),
                         Candidate{std::move(*Plan), IsNamed});
  return Error::success();
}

Selection UnitSelector::finish() {
  markWanted();
  markCovered();
  adoptIncluders();

  Selection Result;
  std::set<std::string> Unknown;
  for (auto &[Identity, Each] : Candidates) {
    if (Each.isCovered() && !Each.IsSurelyCovered &&
        kindOfFile(Each.path()) == FileKind::Cuda)
      Notices.insert("'" + Each.path() +
                     "' is linted only as far as its includer enables it; "
                     "name it to lint it alone");
    if (Each.isCovered()) {
      Others.push_back({Each.path(), Cause::Included, Each.CoveredBy});
    } else if (!Each.IsWanted) {
      Others.push_back(
          {Each.path(), Each.NeedsHip ? Cause::Hip : Cause::NoCuda});
    } else {
      Unknown.insert(Each.Plan.UnknownFlags.begin(),
                     Each.Plan.UnknownFlags.end());
      Result.Units.push_back(std::move(Each.Plan));
    }
  }
  llvm::sort(Result.Units, [](const PlannedUnit &A, const PlannedUnit &B) {
    return A.Command.Path < B.Command.Path;
  });
  Result.Others = std::move(Others);
  Result.Notices.assign(Notices.begin(), Notices.end());
  if (!Unknown.empty())
    Result.Notices.push_back("ignoring unknown compiler flags: " +
                             join(Unknown, " "));
  return Result;
}

/// CUDA files, and the C and C++ that can come by device memory.
void UnitSelector::markWanted() {
  StringSet<> Wrappers;
  for (auto &[Identity, Each] : Candidates) {
    const Unit &U = Each.Plan.Command;
    const SourceScan &Own = Graph.scan(U.Path);
    Wrappers.insert_range(Own.CudaWrappers);
    if (U.IsHeader ||
        (kindOfFile(U.Path) == FileKind::Other && !U.FromDatabase))
      Each.IsWanted = (Own.Traits & UsesCuda) || isCudaHeader(Identity);
    else
      Each.IsWanted = U.Language == SourceLanguage::Cuda ||
                      (Each.Plan.Includes.Traits & UsesCuda);
    if (!Each.IsWanted && !Own.Traits && Own.Includes.empty())
      Each.IsWanted = mayHideCuda(U.Path);
    Each.NeedsHip = (Each.Plan.Includes.Traits & RequiresHip) &&
                    kindOfFile(U.Path) != FileKind::Cuda;
    if (Each.NeedsHip && !U.FromDatabase)
      Each.IsWanted = false;
    Each.IsWanted |= Each.IsNamed;
  }
  // A caller has the declaration from a header that it shares with the
  // definition, or lies beside it and spells the declaration itself.
  StringSet<> SharedHeaders;
  StringMap<StringSet<>> WrappersByFolder;
  for (auto &[Identity, Each] : Candidates)
    if (const auto &Defined = Graph.scan(Each.path()).CudaWrappers;
        !Defined.empty()) {
      SharedHeaders.insert_range(Each.Plan.Includes.Files.keys());
      WrappersByFolder[sys::path::parent_path(Identity)].insert_range(Defined);
    }
  for (auto &[Identity, Each] : Candidates) {
    if (Each.IsWanted || Each.NeedsHip || Each.Plan.Command.IsHeader)
      continue;
    if (any_of(Each.Plan.Includes.Files.keys(),
               [&](StringRef H) { return SharedHeaders.contains(H); }))
      Each.IsWanted = mentionsAny(Each.path(), Wrappers);
    else if (auto Near =
                 WrappersByFolder.find(sys::path::parent_path(Identity));
             Near != WrappersByFolder.end())
      Each.IsWanted = mentionsAny(Each.path(), Near->second);
  }
}

bool standsAlone(const Unit &U, IncludeGraph &Graph) {
  return U.FromDatabase ||
         (!U.IsHeader && (Graph.scan(U.Path).Traits & HasMain));
}

bool surelyCovers(const PlannedUnit &Includer, const Unit &File,
                  IncludeGraph &Graph) {
  return Includer.Includes.Files.lookup(Graph.identity(File.Path)) &&
         (Includer.Command.Language == SourceLanguage::Cuda ||
          File.Language != SourceLanguage::Cuda);
}

void UnitSelector::markCovered() {
  // Sources go first, so that headers that include each other in a ring are
  // covered by a source where there is one, and by one of them otherwise.
  for (bool Headers : {false, true})
    for (auto &[Identity, Includer] : Candidates) {
      if (!Includer.IsWanted || Includer.isCovered() ||
          Includer.Plan.Command.IsHeader != Headers)
        continue;
      for (StringRef Included : Includer.Plan.Includes.Files.keys()) {
        auto Found = Candidates.find(Included);
        if (Found == Candidates.end() || Found->second.IsSurelyCovered ||
            standsAlone(Found->second.Plan.Command, Graph))
          continue;
        Candidate &File = Found->second;
        File.IsSurelyCovered =
            surelyCovers(Includer.Plan, File.Plan.Command, Graph);
        // Found in a folder, a file behind a false `#if` is inactive code.
        if (File.IsSurelyCovered ||
            (!File.IsNamed &&
             (Includer.Plan.Command.Language == SourceLanguage::Cuda ||
              !isCudaHeader(Included))))
          File.CoveredBy = Includer.path();
      }
    }
}

/// A fragment may have its includer outside what was asked for: in its own
/// folder, or in one above.
void UnitSelector::adoptIncluders() {
  std::vector<Candidate *> Fragments;
  for (auto &[Identity, Each] : Candidates)
    if (Each.IsWanted && !Each.isCovered() &&
        !standsAlone(Each.Plan.Command, Graph) &&
        kindOfFile(Each.path()) == FileKind::Cuda)
      Fragments.push_back(&Each);
  for (Candidate *Fragment : Fragments) {
    if (Fragment->isCovered())
      continue;
    std::optional<PlannedUnit> Includer = findIncluder(*Fragment);
    if (!Includer)
      continue;
    StringRef Identity = Graph.identity(Includer->Command.Path);
    Candidates.try_emplace(Identity, Candidate{std::move(*Includer)})
        .first->second.IsWanted = true;
    markCovered();
  }
}

/// The outermost source nearby that includes Fragment, directly or not.
std::optional<PlannedUnit>
UnitSelector::findIncluder(const Candidate &Fragment) {
  constexpr size_t FoldersSearched = 3;
  std::optional<PlannedUnit> Outermost;
  for (const std::string &Folder :
       Builder.tree()
           .foldersUpToRoot(sys::path::parent_path(Fragment.path()))
           .take_front(FoldersSearched)) {
    if (!includesFragments(Folder))
      continue;
    for (const std::string &File : Builder.tree().sourcesIn(Folder)) {
      if (kindOfFile(File) == FileKind::Header ||
          Candidates.count(Graph.identity(File)) ||
          !Excluded(File, /*IsDirectory=*/false).empty())
        continue;
      // Nobody asked for this file, so a fault in its command stops nothing.
      std::optional<PlannedUnit> Plan =
          expectedToOptional(Builder.planFile(File));
      if (Plan && surelyCovers(*Plan, Fragment.Plan.Command, Graph) &&
          (!Outermost || Plan->Includes.Files.contains(
                             Graph.identity(Outermost->Command.Path))))
        Outermost = std::move(Plan);
    }
  }
  return Outermost;
}

/// A quick look that spares most folders a full scan.
bool UnitSelector::includesFragments(StringRef Folder) {
  auto [Slot, IsNew] = FolderIncludesFragments.try_emplace(Folder);
  if (IsNew)
    Slot->second =
        Graph.mayIncludeAny(Builder.tree().sourcesIn(Folder), {".cu", ".CU"});
  return Slot->second;
}

} // namespace cuda_tidy
