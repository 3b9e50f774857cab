#include "tool/compile/SourceTree.h"
#include "tool/compile/GitIgnore.h"
#include "tool/compile/Paths.h"
#include "tool/system/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace cuda_tidy {
namespace {

using Cause = PassedOver::Cause;

/// Bounds the search for a header that may not exist.
constexpr size_t MaxIndexedFiles = 200000;

bool holdsAny(StringRef Directory, std::initializer_list<StringRef> Names) {
  return any_of(Names, [&](StringRef Name) {
    return sys::fs::exists(joinPath(Directory, Name));
  });
}

bool isRepository(StringRef Folder) {
  return holdsAny(Folder, {".git", ".hg"});
}

bool looksLikeTop(StringRef Folder) {
  return holdsAny(Folder,
                  {".gitignore", "CMakeLists.txt", "Makefile", "meson.build",
                   "setup.py", "pyproject.toml", "LICENSE", "LICENSE.txt",
                   "LICENSE.md", "COPYING", "compile_commands.json"});
}

bool isSkippedFolder(StringRef Name) {
  return Name.starts_with(".") || Name == "CMakeFiles";
}

} // namespace

FileKind kindOfFile(StringRef Path) {
  StringRef Extension = sys::path::extension(Path);
  if (Extension == ".C")
    return FileKind::Cxx;
  return StringSwitch<FileKind>(Extension.lower())
      .Case(".cu", FileKind::Cuda)
      .Case(".c", FileKind::C)
      .Cases({".cpp", ".cc", ".cxx", ".c++"}, FileKind::Cxx)
      .Cases({".cuh", ".h", ".hpp", ".hh", ".hxx"}, FileKind::Header)
      .Default(FileKind::Other);
}

bool isBuildFolder(StringRef Directory) {
  return holdsAny(Directory, {"CMakeCache.txt"}) &&
         !holdsAny(Directory, {"CMakeLists.txt"});
}

bool holdsManyProjects(StringRef Directory) {
  SmallString<128> Home;
  sys::fs::file_status Status;
  return Directory == sys::path::root_path(Directory) ||
         (sys::path::home_directory(Home) &&
          isSpelledWithin(Home, Directory)) ||
         (!sys::fs::status(Directory, Status) &&
          (Status.permissions() & sys::fs::sticky_bit));
}

const SourceTree::Listing &SourceTree::list(StringRef Directory) {
  auto [Slot, IsNew] = Listings.try_emplace(Directory);
  Listing &Result = Slot->second;
  if (!IsNew)
    return Result;
  for (sys::fs::directory_iterator
           Entry(Directory, Result.Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && !Result.Failure; Entry.increment(Result.Failure)) {
    std::string Name = sys::path::filename(Entry->path()).str();
    sys::fs::file_type Type = Entry->type();
    bool IsLink = Type == sys::fs::file_type::symlink_file;
    if (IsLink)
      Type = sys::fs::get_file_type(Entry->path());
    if (Type == sys::fs::file_type::regular_file)
      Result.Files.push_back(Name);
    else if (Type != sys::fs::file_type::directory_file)
      Result.OddFiles.push_back(Name);
    else if (isSkippedFolder(Name))
      Result.SkippedFolders.push_back(Name);
    else
      (IsLink ? Result.LinkedFolders : Result.Folders).push_back(Name);
  }
  for (auto *Names : {&Result.Files, &Result.Folders, &Result.LinkedFolders})
    llvm::sort(*Names);
  return Result;
}

const std::string &SourceTree::fileIn(StringRef Directory, StringRef Name) {
  auto [Slot, IsNew] = FilesByFolder[Directory].try_emplace(Name);
  if (IsNew && sys::fs::is_regular_file(joinPath(Directory, Name)))
    Slot->second = absolutePath(Name, Directory);
  return Slot->second;
}

std::vector<std::string> SourceTree::sourcesIn(StringRef Directory) {
  std::vector<std::string> Sources;
  for (const std::string &Name : list(Directory).Files)
    if (kindOfFile(Name) != FileKind::Other)
      Sources.push_back(joinPath(Directory, Name));
  return Sources;
}

const SourceTree::Walk &SourceTree::sourcesBelow(StringRef Top,
                                                 const Exclusions &Excluded) {
  auto [Slot, IsNew] = Walks.try_emplace(Top);
  Walk &Found = Slot->second;
  if (!IsNew)
    return Found;
  // Rules from above apply, unless they ignore the very folder asked for.
  GitIgnore Inherited;
  for (const std::string &Folder : reverse(foldersUpToRoot(Top))) {
    if (Inherited.ignores(Folder, /*IsDirectory=*/true))
      Inherited = {};
    if (Folder != Top)
      Inherited.read(Folder);
  }

  StringSet<> Visited;
  std::deque<std::pair<std::string, GitIgnore>> Work = {{Top.str(), Inherited}};
  while (!Work.empty()) {
    auto [Directory, Rules] = std::move(Work.front());
    Work.pop_front();
    std::string Real = realPath(Directory);
    if (!Visited.insert(Real).second)
      continue;
    const Listing &Entries = list(Directory);
    if (Entries.Failure)
      Found.Others.push_back(
          {Directory, Cause::Broken, Entries.Failure.message()});
    Rules.read(Directory);
    addFiles(Directory, Rules, Found);

    auto IsWanted = [&, &Rules = Rules](const std::string &Folder) {
      if (std::string By = Excluded(Folder, /*IsDirectory=*/true); !By.empty())
        Found.Others.push_back({Folder, Cause::Excluded, By});
      else if (isBuildFolder(Folder))
        Found.Others.push_back({Folder, Cause::BuildFolder});
      else if (Rules.ignores(Folder, /*IsDirectory=*/true))
        Found.Others.push_back({Folder, Cause::Ignored});
      else
        return true;
      return false;
    };
    for (const std::string &Name : Entries.SkippedFolders)
      if (Name != ".git")
        Found.Others.push_back(
            {joinPath(Directory, Name),
             Name == "CMakeFiles" ? Cause::BuildFolder : Cause::HiddenFolder});
    for (const std::string &Name : Entries.Folders)
      if (std::string Folder = joinPath(Directory, Name); IsWanted(Folder))
        Work.emplace_front(Folder, Rules);
    // Links come last, so that a folder is known by its own name. One that
    // leads upwards would take in everything around the project.
    for (const std::string &Name : Entries.LinkedFolders) {
      std::string Folder = joinPath(Directory, Name);
      if (isSpelledWithin(Real, realPath(Folder)))
        Found.Others.push_back({Folder, Cause::LinkUpwards});
      else if (IsWanted(Folder))
        Work.emplace_back(Folder, Rules);
    }
  }
  addTracked(Top, Found);
  return Found;
}

void SourceTree::addFiles(StringRef Directory, const GitIgnore &Rules,
                          Walk &Found) {
  const Listing &Entries = list(Directory);
  for (const auto *Names : {&Entries.Files, &Entries.OddFiles})
    for (StringRef Name : *Names) {
      bool IsHip = Name.ends_with_insensitive(".hip");
      // An editor's lock on a.cu is a link named .#a.cu that leads nowhere,
      // and macOS keeps its attributes in ._a.cu.
      if ((!IsHip && kindOfFile(Name) == FileKind::Other) ||
          Name.starts_with(".#") || Name.starts_with("._"))
        continue;
      std::string File = joinPath(Directory, Name);
      if (Rules.ignores(File, /*IsDirectory=*/false))
        Found.Others.push_back({File, Cause::Ignored});
      else if (IsHip)
        Found.Others.push_back({File, Cause::Hip});
      // A CUDA file that cannot be read must fail the run, not slip out of it.
      else if (Names == &Entries.OddFiles && kindOfFile(Name) != FileKind::Cuda)
        Found.Others.push_back({File, Cause::NoRegularFile});
      else
        Found.Sources.push_back(File);
    }
}

/// As in git, a rule of .gitignore does not apply to a file that is tracked.
void SourceTree::addTracked(StringRef Top, Walk &Found) {
  StringSet<> Ignored;
  for (const PassedOver &Each : Found.Others)
    if (Each.Why == Cause::Ignored)
      Ignored.insert(Each.Path);
  std::string Root = foldersUpToRoot(Top).back();
  if (Ignored.empty() || !holdsAny(Root, {".git"}))
    return;
  Expected<std::string> Tracked =
      runGit(Root, {"ls-files", "-z", "--cached", "--recurse-submodules"});
  if (!Tracked) {
    Found.Notices.push_back(
        "left out all that .gitignore names, tracked or not: " +
        toString(Tracked.takeError()));
    return;
  }
  StringSet<> Taken;
  for (StringRef Name : split(*Tracked, '\0')) {
    if (kindOfFile(Name) == FileKind::Other)
      continue;
    std::string File = joinPath(Root, Name);
    StringRef Part = File;
    while (!Part.empty() && !Ignored.contains(Part) &&
           (Part == File || !isSkippedFolder(sys::path::filename(Part))))
      Part = sys::path::parent_path(Part);
    if (Ignored.contains(Part) && sys::fs::is_regular_file(File) &&
        Taken.insert(File).second)
      Found.Sources.push_back(File);
  }
  erase_if(Found.Others,
           [&](const PassedOver &Each) { return Taken.contains(Each.Path); });
}

std::string SourceTree::projectOf(StringRef Directory) {
  if (!WorkingRepository) {
    const std::string &Top = foldersUpToRoot(absolutePath(".")).back();
    WorkingRepository =
        holdsAny(Top, {".git"}) && !holdsManyProjects(Top) ? Top : "";
  }
  if (!WorkingRepository->empty() &&
      isSpelledWithin(Directory, *WorkingRepository))
    return *WorkingRepository;
  // A parent that shows no sign of being a project may hold anything.
  const std::string &Top = foldersUpToRoot(Directory).back();
  return isRepository(Top) || looksLikeTop(Top) || Top == absolutePath(".")
             ? Top
             : Directory.str();
}

ArrayRef<std::string> SourceTree::foldersUpToRoot(StringRef Directory) {
  auto [Slot, IsNew] = Ancestors.try_emplace(Directory);
  std::vector<std::string> &Folders = Slot->second;
  if (!IsNew)
    return Folders;
  std::string Working = absolutePath(".");
  size_t Inside = 0;
  for (StringRef Folder = Directory;
       !Folder.empty() && (Folders.empty() || !holdsManyProjects(Folder));
       Folder = sys::path::parent_path(Folder)) {
    Folders.push_back(Folder.str());
    if (isRepository(Folder))
      return Folders;
    if (looksLikeTop(Folder) || Folder == Working)
      Inside = Folders.size();
  }
  // With no sign of a top, src/ still has include/ beside it.
  constexpr size_t ItselfAndParent = 2;
  Folders.resize(std::min(Folders.size(), Inside ? Inside : ItselfAndParent));
  return Folders;
}

const SourceTree::NameIndex &SourceTree::indexBelow(StringRef Top) {
  auto [Slot, IsNew] = Indexes.try_emplace(Top);
  NameIndex &Index = Slot->second;
  if (!IsNew)
    return Index;
  size_t Seen = 0;
  bool Descend = !holdsManyProjects(Top);
  StringSet<> FollowedLinks;
  for (std::deque<std::string> Work = {Top.str()};
       !Work.empty() && Seen < MaxIndexedFiles; Work.pop_front()) {
    const std::string &Directory = Work.front();
    const Listing &Entries = list(Directory);
    Seen += Entries.Files.size() + 1;
    for (const std::string &Name : Entries.Files)
      Index[Name].push_back(joinPath(Directory, Name));
    for (const std::string &Name : Entries.Folders)
      if (Descend || Name == "include")
        Work.push_back(joinPath(Directory, Name));
    for (const std::string &Name : Entries.LinkedFolders) {
      std::string Link = joinPath(Directory, Name), Target = realPath(Link);
      if (Descend && !isSpelledWithin(realPath(Directory), Target) &&
          FollowedLinks.insert(Target).second)
        Work.push_back(Link);
    }
  }
  return Index;
}

std::string SourceTree::findIncludeFolder(StringRef Name, StringRef Directory,
                                          function_ref<bool(StringRef)> Suits) {
  while (Name.consume_front("./"))
    ;
  std::string Ending = ("/" + Name).str();
  for (const std::string &Top : foldersUpToRoot(Directory)) {
    // Also finds a name that climbs, such as "../common/util.h".
    if (!fileIn(Top, Name).empty() && Suits(Top))
      return Top;
    const NameIndex &Index = indexBelow(Top);
    auto Candidates = Index.find(sys::path::filename(Name));
    if (Candidates == Index.end())
      continue;
    for (StringRef Path : Candidates->second)
      if (Path.consume_back(Ending) && isSpelledWithin(Path, Top) &&
          Suits(Path))
        return Path.str();
  }
  return {};
}

} // namespace cuda_tidy
