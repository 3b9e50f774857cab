#include "tool/compile/UnitBuilder.h"
#include "tool/compile/ClangFlags.h"
#include "tool/compile/Paths.h"
#include "tool/compile/SystemHeaders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// What nvcc defines for a C or C++ file that it hands to the host compiler.
constexpr const char *NvccHostMacros[] = {
    "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=(__CUDA_TIDY_TOOLKIT/1000)",
    "-D__CUDACC_VER_MINOR__=(__CUDA_TIDY_TOOLKIT%1000/10)",
    "-D__CUDACC_VER_BUILD__=0"};

FlagDialect dialectOf(const DatabaseEntry &Entry) {
  // Whatever else compiles a .cu file is Clang, or a script around nvcc.
  bool IsClang = any_of(ArrayRef(Entry.CommandLine).take_front(2),
                        [](StringRef Word) { return Word.contains("clang"); });
  return !Entry.nvcc().empty() ||
                 (kindOfFile(Entry.File) == FileKind::Cuda && !IsClang)
             ? FlagDialect::Nvcc
             : FlagDialect::Host;
}

/// The command of a database that `writeDatabase` wrote is already Clang's.
bool isTranslated(const DatabaseEntry &Entry) {
  return any_of(Entry.CommandLine, [](StringRef Word) {
    return Word.starts_with("-resource-dir=") &&
           Word.ends_with("share/cuda-tidy/clang");
  });
}

/// Leaves of a translated command what came from the project.
void dropOwnFlags(BuildFlags &Flags) {
  erase_if(Flags.SearchPaths, [](const SearchPath &Path) {
    return StringRef(Path.Directory).contains("share/cuda-tidy/include");
  });
  erase_if(Flags.ClangFlags,
           [](StringRef Flag) { return Flag.starts_with("-D__CUDA_TIDY_"); });
  llvm::erase(Flags.ForcedIncludes, "cuda_tidy/prelude.h");
}

/// Whether only `-x cu` can have built a C++ file, given what it includes.
bool needsCudaCompiler(unsigned Traits) {
  return (Traits & RunsKernelCode) ||
         ((Traits & HasDeviceCode) && !(Traits & IncludesCuda));
}

/// CMake puts the objects of target T in CMakeFiles/T.dir.
std::string targetOf(StringRef Output) {
  StringRef Rest = Output.split("CMakeFiles/").second;
  return Rest.contains(".dir/") ? Rest.split(".dir/").first.str() : "";
}

} // namespace

UnitBuilder::UnitBuilder(const CompileSettings &Settings, FileMemo &Memo)
    : Settings(Settings),
      Graph(Tree, Memo, cudaHeaderFolders(Settings.Own, Settings.Cuda)) {}

Expected<const Database *> UnitBuilder::databaseFor(StringRef Directory) {
  StringRef Path = Settings.Options.BuildPath;
  if (Path.empty())
    for (const std::string &Folder : Tree.foldersUpToRoot(Directory)) {
      auto [Slot, IsNew] = DatabaseInFolder.try_emplace(Folder);
      if (IsNew)
        Slot->second = Database::locate(Folder);
      Path = Slot->second;
      if (!Path.empty())
        break;
    }
  if (Path.empty())
    return nullptr;
  if (!Databases.contains(Path)) {
    Expected<Database> Loaded = Database::load(Path);
    if (!Loaded)
      return Loaded.takeError();
    Databases.try_emplace(Path, std::move(*Loaded));
  }
  return &Databases.find(Path)->second;
}

SourceLanguage UnitBuilder::languageOf(StringRef File) {
  FileKind Kind = kindOfFile(File);
  if ((Kind != FileKind::C && Kind != FileKind::Cxx) ||
      (Graph.scan(File).Traits & HasKernelCode))
    return SourceLanguage::Cuda;
  return Kind == FileKind::C ? SourceLanguage::C : SourceLanguage::Cxx;
}

const std::optional<Toolkit> &
UnitBuilder::toolkitFor(const DatabaseEntry *Entry) {
  StringRef Nvcc = Entry ? Entry->nvcc() : "";
  if (Settings.Options.NoToolkit || !Settings.Options.CudaPath.empty() ||
      !sys::path::is_absolute(Nvcc))
    return Settings.Cuda;
  auto [Slot, IsNew] = ToolkitOfCompiler.try_emplace(Nvcc);
  if (IsNew)
    Slot->second = Toolkit::of(Nvcc);
  return Slot->second ? Slot->second : Settings.Cuda;
}

Expected<PlannedUnit> UnitBuilder::planFile(StringRef File) {
  Expected<const Database *> Commands =
      databaseFor(sys::path::parent_path(File));
  if (!Commands)
    return Commands.takeError();
  if (!*Commands)
    return plan(File, nullptr, /*IsOwnEntry=*/false);
  if (const DatabaseEntry *Entry = (*Commands)->find(File))
    return plan(File, Entry, /*IsOwnEntry=*/true);
  // The user's own flags outrank a guess from a database that nobody named.
  if (Settings.Options.BuildPath.empty() &&
      !Settings.Options.CompilerFlags.empty())
    return plan(File, nullptr, /*IsOwnEntry=*/false);
  bool IsCuda = languageOf(File) == SourceLanguage::Cuda;
  return plan(File, (*Commands)->nearest(File, IsCuda), /*IsOwnEntry=*/false);
}

Expected<PlannedUnit> UnitBuilder::planEntry(const DatabaseEntry &Entry) {
  return plan(Entry.File, &Entry, /*IsOwnEntry=*/true);
}

Expected<PlannedUnit>
UnitBuilder::plan(StringRef File, const DatabaseEntry *Entry, bool IsOwnEntry) {
  PlannedUnit Result;
  Unit &U = Result.Command;
  U.Path = File;
  U.Directory = IsOwnEntry && sys::fs::is_directory(Entry->Directory)
                    ? Entry->Directory
                    : absolutePath(".");
  U.IsHeader = kindOfFile(File) == FileKind::Header;
  U.FromDatabase = IsOwnEntry;

  BuildFlags Flags;
  if (Entry) {
    if (Error Failure = readFlags(ArrayRef(Entry->CommandLine).drop_front(),
                                  dialectOf(*Entry), Entry->Directory, Flags))
      return createFileError(Entry->File, std::move(Failure));
    if (isTranslated(*Entry))
      dropOwnFlags(Flags);
  }
  if (IsOwnEntry) {
    U.Target = targetOf(Flags.Output);
  } else {
    Flags.Language.reset();
    // Clang always has both; code may stop with #error unless it is told so.
    if (languageOf(File) == SourceLanguage::Cuda)
      append_range(Flags.ClangFlags,
                   ArrayRef<const char *>{"-D__CUDACC_EXTENDED_LAMBDA__",
                                          "-D__CUDACC_RELAXED_CONSTEXPR__"});
  }
  if (Error Failure = readFlags(Settings.Options.CompilerFlags,
                                FlagDialect::Typed, absolutePath("."), Flags))
    return std::move(Failure);

  U.Language = Flags.Language.value_or(languageOf(File));
  // `c++ file.c` compiles C++.
  if (U.Language == SourceLanguage::C && !Flags.Language && IsOwnEntry &&
      any_of(ArrayRef(Entry->CommandLine).take_front(2), [](StringRef Word) {
        return !Word.starts_with("-") &&
               sys::path::filename(Word).contains("++");
      }))
    U.Language = SourceLanguage::Cxx;
  Result.Includes = Graph.closureOf(File, Flags, /*Infer=*/!IsOwnEntry);
  append_range(Flags.SearchPaths, Result.Includes.InferredPaths);
  for (const std::string &Prefix : Result.Includes.OwnPrefixes)
    Flags.ClangFlags.push_back("--no-system-header-prefix=" + Prefix);
  if (U.Language == SourceLanguage::Cxx && !Flags.Language && !IsOwnEntry &&
      needsCudaCompiler(Result.Includes.Traits))
    U.Language = SourceLanguage::Cuda;
  if (U.Language != SourceLanguage::Cuda && IsOwnEntry &&
      !Entry->nvcc().empty() && (Result.Includes.Traits & AsksForNvcc))
    append_range(Flags.ClangFlags, NvccHostMacros);
  U.Flags = clangFlags(Flags, U.Language, Result.Includes.Traits, Settings.Own,
                       toolkitFor(Entry));
  append_range(U.Flags, Settings.Options.ExtraArgs);
  if (Error Failure = requireSystemHeaders(U))
    return std::move(Failure);
  Result.UnknownFlags = std::move(Flags.Unknown);
  return Result;
}

} // namespace cuda_tidy
