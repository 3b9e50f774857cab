#include "tool/validate/Sources.h"
#include "tool/Text.h"
#include "tool/validate/Bundle.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuda_tidy::validate {
namespace {

/// `Open` holds the folders above, to notice a link that leads back.
Error listInto(const std::string &Folder, std::vector<fs::UniqueID> Open,
               std::vector<std::string> &Files) {
  fs::UniqueID Id;
  std::error_code Code = fs::getUniqueID(Folder, Id);
  if (!Code && is_contained(Open, Id))
    return Error::success();
  Open.push_back(Id);
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code)) {
    const std::string &Path = Entry->path();
    StringRef Name = path::filename(Path);
    if (fs::is_regular_file(Path)) {
      if (Name != "compile_commands.json")
        Files.push_back(Path);
    } else if (fs::is_directory(Path) && !Name.starts_with(".") &&
               !isBundle(Path) && !fs::exists(Path + "/CMakeCache.txt")) {
      if (Error Failure = listInto(Path, Open, Files))
        return Failure;
    }
  }
  return Code ? createFileError(Folder, Code) : Error::success();
}

/// Whether the GPU machine has its own copy of a header or folder of headers.
bool belongsToMachine(StringRef Path) {
  if (commonFolder("/usr/include", Path) == "/usr/include")
    return true;
  // A toolkit has both; a project that ships a stand-in for one seldom does.
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (fs::exists(Path + "/cuda_runtime_api.h") &&
        fs::exists(Path + "/crt/host_config.h"))
      return true;
  return false;
}

struct PathOption {
  StringLiteral Short, Long;
  enum { Headers, Header, Libraries } Names;
};

constexpr PathOption PathOptions[] = {
    {"-I", "--include-path", PathOption::Headers},
    {"-isystem", "--system-include", PathOption::Headers},
    {"-include", "--pre-include", PathOption::Header},
    {"-L", "--library-path", PathOption::Libraries}};

/// The option's value, if `Rest` starts with the option; drops what it used.
std::optional<StringRef> takeValue(const PathOption &Option,
                                   ArrayRef<std::string> &Rest) {
  StringRef Value = Rest.front();
  if (!Value.consume_front(Option.Long) && !Value.consume_front(Option.Short))
    return std::nullopt;
  Rest = Rest.drop_front();
  if (!Value.consume_front("=") && Value.empty() && !Rest.empty())
    return Rest.consume_front();
  return Value;
}

/// Refuses a flag through which the linter could reach the user's own files,
/// or that names a file which the bundle would lack.
Error checkPortable(StringRef Flag) {
  if (Flag.starts_with("@") || Flag.starts_with("-optf") ||
      Flag.starts_with("--options-file"))
    return createStringError("'" + Flag + "': give the flags themselves");
  if (Flag.contains("=-I") || Flag.contains(",-I") || Flag.contains(" -I") ||
      Flag.contains("-iquote") || Flag.contains("-idirafter"))
    return createStringError("'" + Flag + "': give include folders with -I");
  if (!Flag.starts_with("-") &&
      is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"}, path::extension(Flag)))
    return createStringError("'" + Flag +
                             "' is not a flag; for a program of several "
                             "sources, use --build and --run");
  return Error::success();
}

struct Include {
  StringRef Name;
  bool Quoted;
};

std::vector<Include> findIncludes(StringRef Text) {
  std::vector<Include> Found;
  for (StringRef Line : split(withoutByteOrderMark(Text), '\n')) {
    Line = Line.ltrim();
    if (!Line.consume_front("#"))
      continue;
    // A macro that stands for a quoted name may be what an #include names.
    Line = Line.ltrim();
    if (Line.consume_front("define"))
      Line = Line.ltrim().drop_until(isSpace);
    else if (!Line.consume_front("include"))
      continue;
    Line = Line.ltrim();
    if (Line.consume_front("\""))
      Found.push_back({Line.split('"').first, true});
    else if (Line.consume_front("<"))
      Found.push_back({Line.split('>').first, false});
  }
  return Found;
}

std::string substituted(StringRef Path, ArrayRef<Substitute> Substitutes) {
  for (const Substitute &S : Substitutes) {
    if (commonFolder(S.Original, Path) != S.Original)
      continue;
    std::string Other =
        resolvePath(S.Replacement, relativePath(S.Original, Path));
    if (fs::is_regular_file(Other))
      return Other;
  }
  return Path.str();
}

bool isHeaderName(StringRef Name) {
  StringRef Extension = path::extension(Name);
  return Extension.starts_with(".h") || Extension.starts_with(".cu") ||
         Extension.starts_with(".in");
}

} // namespace

Expected<std::vector<std::string>> listFiles(StringRef Folder) {
  std::vector<std::string> Files;
  if (Error Failure = listInto(Folder.str(), {}, Files))
    return Failure;
  sort(Files);
  return Files;
}

Expected<PortableFlags> makePortable(ArrayRef<std::string> Rest,
                                     StringRef Directory) {
  PortableFlags Result;
  while (!Rest.empty()) {
    std::optional<StringRef> Value;
    const PathOption *Option = find_if(PathOptions, [&](const PathOption &O) {
      return (Value = takeValue(O, Rest)).has_value();
    });
    if (!Value) {
      if (Error Failure = checkPortable(Rest.front()))
        return Failure;
      Result.Flags.push_back(Rest.consume_front());
      continue;
    }
    for (StringRef Given : split(*Value, ',')) {
      std::string Path = absolutePath(Given);
      if (Option->Names == PathOption::Header && !fs::exists(Path)) {
        // It is to be found in an include folder.
        Result.ForcedIncludes.push_back(Path = Given);
      } else if (Option->Names != PathOption::Libraries &&
                 !belongsToMachine(Path)) {
        (Option->Names == PathOption::Header ? Result.ForcedIncludes
                                             : Result.IncludeFolders)
            .push_back(Path);
        Path = relativePath(Directory, Path);
      }
      // Only the one-letter options may be joined to their values.
      if (Option->Short.size() == 2)
        Result.Flags.push_back(Option->Short.str() + Path);
      else
        append_values(Result.Flags, Option->Short.str(), Path);
    }
  }
  return Result;
}

Expected<Tree> readWithHeaders(ArrayRef<std::string> Roots,
                               const PortableFlags &Flags,
                               ArrayRef<Substitute> Substitutes) {
  std::vector<std::string> Pending = Roots;
  auto Search = [&](StringRef Name, StringRef FirstFolder) {
    std::vector<std::string> Folders = Flags.IncludeFolders;
    if (!FirstFolder.empty())
      Folders.insert(Folders.begin(), FirstFolder.str());
    for (const std::string &Folder : Folders)
      if (std::string Path = resolvePath(Folder, Name);
          fs::is_regular_file(substituted(Path, Substitutes)))
        return Pending.push_back(Path);
  };
  for (const std::string &Name : Flags.ForcedIncludes)
    Search(Name, path::is_absolute(Name) ? "/" : "");

  Tree Files;
  uint64_t Bytes = 0;
  while (!Pending.empty()) {
    std::string Path = std::move(Pending.back());
    Pending.pop_back();
    if (Files.count(Path))
      continue;
    Expected<File> Content = readFile(substituted(Path, Substitutes));
    if (!Content)
      return Content.takeError();
    Bytes += Content->Bytes.size();
    if (Bytes > MaxProgramBytes)
      return createStringError("its files hold more than " +
                               Twine(MaxProgramBytes >> 20) + " MiB");
    Files[Path] = std::move(*Content);
    for (Include I : findIncludes(Files[Path].Bytes)) {
      if (!path::is_absolute(I.Name))
        Search(I.Name, I.Quoted ? path::parent_path(Path) : "");
      else if (isHeaderName(I.Name) && fs::is_regular_file(I.Name) &&
               !belongsToMachine(I.Name))
        return createStringError(
            "'" + Path + "' includes '" + I.Name +
            "' by its absolute path, so a copy would use the original");
    }
  }
  return Files;
}

Expected<Tree> readConfigurations(const Tree &Files) {
  Tree Found;
  std::set<StringRef> Seen;
  for (StringRef Folder : make_first_range(Files))
    while (!(Folder = path::parent_path(Folder)).empty() &&
           Seen.insert(Folder).second) {
      std::string Path = resolvePath(Folder, ".clang-tidy");
      if (fs::is_regular_file(Path))
        if (Error Failure = readFile(Path).moveInto(Found[Path]))
          return Failure;
    }
  return Found;
}

} // namespace cuda_tidy::validate
