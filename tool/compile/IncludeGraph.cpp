#include "tool/compile/IncludeGraph.h"
#include "tool/compile/HeaderTemplates.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include <deque>

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Larger files are data; scanning them would only delay the parser's refusal.
constexpr uint64_t MaxScannedBytes = 16 << 20;

SourceScan scanUnlessData(StringRef Text) {
  return Text.size() <= MaxScannedBytes ? scanSource(Text) : SourceScan();
}

/// A project that carries one of these does so for another platform.
bool isStandardHeader(StringRef Name) {
  return (!Name.contains('.') && !Name.contains('/')) ||
         Name.starts_with("sys/") ||
         is_contained({"assert.h", "ctype.h", "errno.h", "float.h",
                       "inttypes.h", "limits.h", "math.h", "omp.h", "pthread.h",
                       "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",
                       "stdio.h", "stdlib.h", "string.h", "time.h", "unistd.h"},
                      Name);
}

/// The sorted names in a folder.
std::vector<std::string> namesIn(StringRef Folder) {
  std::vector<std::string> Names;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    Names.push_back(sys::path::filename(Entry->path()).str());
  sort(Names);
  return Names;
}

} // namespace

IncludeGraph::IncludeGraph(SourceTree &Tree, FileMemo &Memo,
                           std::vector<std::string> CudaFolders)
    : Tree(Tree), Memo(Memo), CudaFolders(CudaFolders),
      SystemFolders(std::move(CudaFolders)) {
  std::string Processor = Triple(sys::getProcessTriple()).getArchName().str();
  append_values(SystemFolders, "/usr/include", "/usr/local/include",
                "/usr/include/" + Processor + "-linux-gnu");
  for (const std::string &Release : namesIn("/usr/include/c++"))
    SystemFolders.push_back("/usr/include/c++/" + Release);
}

StringRef IncludeGraph::identity(StringRef File) {
  auto [Slot, IsNew] = RealPaths.try_emplace(File);
  if (IsNew)
    Slot->second = realPath(File);
  return Slot->second;
}

const SourceScan &IncludeGraph::scan(StringRef File) {
  auto [Slot, IsNew] = Scans.try_emplace(File);
  if (IsNew)
    Slot->second = Memo.get("scan", File, scanUnlessData);
  return Slot->second;
}

bool IncludeGraph::mayIncludeAny(ArrayRef<std::string> Files,
                                 ArrayRef<StringRef> Endings) {
  return any_of(Files, [&](StringRef File) {
    return any_of(
        Memo.get("includes", File, includedNames), [&](StringRef Name) {
          return any_of(Endings,
                        [&](StringRef End) { return Name.ends_with(End); });
        });
  });
}

std::string IncludeGraph::find(const IncludeDirective &Include,
                               StringRef Includer, ArrayRef<SearchPath> Paths) {
  if (sys::path::is_absolute(Include.Name))
    return absolutePath(Include.Name);
  StringRef Beside = sys::path::parent_path(Includer);
  if (!Include.IsAngled && holds(Beside, Include.Name))
    return Tree.fileIn(Beside, Include.Name);
  for (auto Kind : {SearchPath::Quoted, SearchPath::User})
    for (const SearchPath &Path : Paths)
      if (Path.Kind == Kind &&
          !(Include.IsAngled && Kind == SearchPath::Quoted) &&
          holds(Path.Directory, Include.Name))
        return Tree.fileIn(Path.Directory, Include.Name);
  return {};
}

bool IncludeGraph::belongsToSystem(const IncludeDirective &Include,
                                   ArrayRef<SearchPath> Paths) {
  auto Holds = [&](StringRef Folder) { return holds(Folder, Include.Name); };
  if (isStandardHeader(Include.Name) || any_of(Paths, [&](const SearchPath &P) {
        return P.Kind >= SearchPath::System && Holds(P.Directory);
      }))
    return true;
  // In quotes, names such as "error.h" and "cuda.h" are often the project's.
  if (!Include.IsAngled)
    return Include.Name != "cuda.h" &&
           any_of(CudaFolders, [&](StringRef Folder) {
             return Folder != "/usr/include" && Holds(Folder);
           });
  return any_of(SystemFolders, Holds);
}

void IncludeGraph::compareWithSystem(StringRef Folder, StringRef Below,
                                     Overlap &Result) {
  for (const std::string &Entry : namesIn(joinPath(Folder, Below))) {
    std::string Name = (Below + Entry).str();
    bool IsFolder = sys::fs::is_directory(joinPath(Folder, Name));
    bool IsShared = any_of(SystemFolders, [&](StringRef System) {
      return IsFolder ? sys::fs::is_directory(joinPath(System, Name))
                      : holds(System, Name);
    });
    if (IsFolder && IsShared)
      compareWithSystem(Folder, Name + "/", Result);
    else if (IsShared || (Name.find('.') != std::string::npos &&
                          Below.empty() && isStandardHeader(Name)))
      Result.HidesSystemHeader = true;
    else if (IsFolder)
      Result.OwnPrefixes.push_back(Name + "/");
    // As a prefix, a name with no extension would take in too much.
    else if (sys::path::has_extension(Name))
      Result.OwnPrefixes.push_back(Name);
  }
}

const IncludeGraph::Overlap &IncludeGraph::overlapOf(StringRef Folder) {
  auto [Slot, IsNew] = Overlaps.try_emplace(Folder);
  if (IsNew)
    compareWithSystem(Folder, "", Slot->second);
  return Slot->second;
}

const std::string &IncludeGraph::inferFolder(StringRef Name,
                                             StringRef Directory) {
  auto [Known, IsNew] = InferredFolders[Directory].try_emplace(Name);
  if (IsNew)
    Known->second = seekFolder(Name, Directory);
  return Known->second;
}

std::string IncludeGraph::seekFolder(StringRef Name, StringRef Directory) {
  // A copy of our stand-ins in the tree is no part of the project.
  std::string Nearest =
      Tree.findIncludeFolder(Name, Directory, [&](StringRef Folder) {
        return !holds(Folder, "cuda_tidy/pybind11.h");
      });
  if (Nearest.empty() || isSpelledWithin(Directory, Nearest) ||
      none_of(Tree.sourcesIn(Nearest),
              [&](StringRef File) { return scan(File).Traits & HasMain; }))
    return Nearest;
  // That is a neighbouring program's own copy. One higher up is meant for all.
  std::string Shared =
      Tree.findIncludeFolder(Name, Directory, [&](StringRef Folder) {
        return Folder.count('/') < StringRef(Nearest).count('/');
      });
  return Shared.empty() ? Nearest : Shared;
}

/// Seeks a header, or else its template, in the tree around Directory. Adds the
/// folders that the parser needs for it to Paths and to Result.
std::string IncludeGraph::inferHeader(const IncludeDirective &Include,
                                      StringRef Directory,
                                      std::vector<SearchPath> &Paths,
                                      IncludeClosure &Result) {
  auto Add = [&](const SearchPath &Path, bool IsReal = true) {
    if (is_contained(Result.InferredPaths, Path))
      return false;
    Result.InferredPaths.push_back(Path);
    if (IsReal)
      Paths.push_back(Path);
    return true;
  };
  for (const SearchPath &Path : Result.InferredPaths)
    if (Path.Kind == SearchPath::Last && holds(Path.Directory, Include.Name))
      return Tree.fileIn(Path.Directory, Include.Name);

  if (std::string Folder = inferFolder(Include.Name, Directory);
      !Folder.empty()) {
    // -iquote cannot hide a system header by accident, as -I can.
    if (!Include.IsAngled) {
      Add({SearchPath::Quoted, Folder});
    } else if (!overlapOf(Folder).HidesSystemHeader) {
      Add({SearchPath::User, Folder});
    } else {
      Add({SearchPath::Quoted, Folder});
      if (Add({SearchPath::Last, Folder}, /*IsReal=*/false))
        append_range(Result.OwnPrefixes, overlapOf(Folder).OwnPrefixes);
    }
    return absolutePath(Include.Name, Folder);
  }

  for (StringRef Suffix : TemplateSuffixes) {
    std::string Name = Include.Name + Suffix.str();
    std::string Folder = inferFolder(Name, Directory);
    if (Folder.empty())
      continue;
    std::string Template = absolutePath(Name, Folder);
    Add({SearchPath::User, folderOfTemplate(Template)}, /*IsReal=*/false);
    if (!all_of(scan(Template).Includes,
                std::mem_fn(&IncludeDirective::IsAngled)))
      Add({SearchPath::Quoted, sys::path::parent_path(Template).str()});
    return Template;
  }
  return {};
}

/// Files that found the same folders in another order then get the same flags,
/// and share their preambles.
void IncludeGraph::sortIfFree(std::vector<SearchPath> &Folders,
                              const StringSet<> &Names) {
  auto ByName = [](const SearchPath &A, const SearchPath &B) {
    return std::tie(A.Directory, A.Kind) < std::tie(B.Directory, B.Kind);
  };
  // A folder that is searched last is among the others too.
  auto IsAmbiguous = [&](StringRef Name) {
    return count_if(Folders, [&](const SearchPath &Each) {
             return Each.Kind != SearchPath::Last &&
                    holds(Each.Directory, Name);
           }) > 1;
  };
  if (!is_sorted(Folders, ByName) && none_of(Names.keys(), IsAmbiguous))
    sort(Folders, ByName);
}

IncludeClosure IncludeGraph::closureOf(StringRef Source,
                                       const BuildFlags &Flags, bool Infer) {
  IncludeClosure Result;
  std::vector<SearchPath> Paths = Flags.SearchPaths;
  StringSet<> Names;
  std::deque<std::pair<std::string, bool>> Work = {{Source.str(), true}};
  auto Reach = [&](const std::string &File, bool Always) {
    if (identity(File) == identity(Source))
      return;
    auto [Slot, IsNew] = Result.Files.try_emplace(identity(File), Always);
    if (IsNew || (Always && !std::exchange(Slot->second, true)))
      Work.emplace_back(File, Always);
  };
  for (const std::string &Forced : Flags.ForcedIncludes)
    if (std::string File = find({Forced}, Source, Paths); !File.empty())
      Reach(File, true);

  for (; !Work.empty(); Work.pop_front()) {
    const auto &[Includer, Always] = Work.front();
    const SourceScan &Scan = scan(Includer);
    // What a file demands counts only if it is surely included.
    Result.Traits |=
        Scan.Traits &
        (Always ? ~0U : ~(RequiresHip | HasDeviceCode | RunsKernelCode));
    for (const IncludeDirective &Include : Scan.Includes) {
      std::string File = find(Include, Includer, Paths);
      if (File.empty() && Infer && !belongsToSystem(Include, Paths))
        File =
            inferHeader(Include, sys::path::parent_path(Source), Paths, Result);
      if (!File.empty())
        Reach(File, Always && !Include.IsConditional);
      Names.insert(Include.Name);
    }
  }
  sortIfFree(Result.InferredPaths, Names);
  return Result;
}

} // namespace cuda_tidy
