#include "tool/compile/Database.h"
#include "tool/Text.h"
#include "tool/compile/OptionsFile.h"
#include "tool/compile/Paths.h"
#include "tool/compile/Project.h"
#include "tool/compile/SourceTree.h"
#include "tool/system/Output.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr StringRef FileName = "compile_commands.json";

/// Every command that we write holds this, which tells our databases apart.
constexpr StringRef OwnMark = "share/cuda-tidy/clang";

/// Whether the entry compiles its file, rather than links, copies or reads it.
bool compiles(const DatabaseEntry &Entry) {
  auto HasFlag = [&](std::initializer_list<StringRef> Starts) {
    return any_of(Entry.CommandLine, [&](StringRef Word) {
      return any_of(Starts, [&](StringRef S) { return Word.starts_with(S); });
    });
  };
  if (kindOfFile(Entry.File) == FileKind::Other)
    return HasFlag({"-x", "--x"}) &&
           !is_contained({".o", ".obj", ".a", ".so"},
                         sys::path::extension(Entry.File));
  auto NamesCompiler = [](StringRef Word) {
    StringRef Name = sys::path::filename(Word);
    return kindOfFile(Name) == FileKind::Other &&
           (Name.contains("cc") || Name.contains("++") ||
            Name.contains("clang"));
  };
  return !Entry.nvcc().empty() || is_contained(Entry.CommandLine, "-c") ||
         HasFlag({"-I", "-std", "@"}) ||
         any_of(ArrayRef(Entry.CommandLine).take_front(2), NamesCompiler);
}

/// Nothing for an entry that is well formed, and of no use.
Expected<std::optional<DatabaseEntry>> readEntry(const json::Value &Value,
                                                 StringRef Folder) {
  const json::Object *Fields = Value.getAsObject();
  if (!Fields)
    return createStringError("is not an object");
  for (StringRef Name : {"directory", "file"})
    if (!Fields->getString(Name))
      return createStringError("has no \"" + Name + "\" string");
  DatabaseEntry Entry;
  Entry.Directory = absolutePath(*Fields->getString("directory"), Folder);
  Entry.File = absolutePath(*Fields->getString("file"), Entry.Directory);
  if (const json::Value *Arguments = Fields->get("arguments")) {
    json::Path::Root Root;
    if (!json::fromJSON(*Arguments, Entry.CommandLine, Root))
      return createStringError("has \"arguments\" that are not all strings");
  } else if (std::optional<StringRef> Command = Fields->getString("command")) {
    Entry.CommandLine = splitArguments(*Command);
  }
  if (Entry.CommandLine.empty() && !Fields->get("output"))
    return createStringError("has no \"command\" or \"arguments\"");
  // `ninja -t compdb` lists every step of a build, and the output of each.
  if (Fields->get("output") && !compiles(Entry))
    return std::nullopt;
  return Entry;
}

bool isCuda(const DatabaseEntry &Entry) {
  return kindOfFile(Entry.File) == FileKind::Cuda || !Entry.nvcc().empty();
}

size_t sharedLength(StringRef A, StringRef B) {
  return std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first -
         A.begin();
}

/// A build folder that has gone stale lacks the options files that it names.
bool isReadable(const DatabaseEntry &Entry) {
  return !errorToBool(
      expandOptionsFiles(Entry.CommandLine, Entry.Directory).takeError());
}

std::vector<std::string> subfolders(StringRef Directory) {
  std::vector<std::string> Found;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Directory, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    if (Entry->type() != sys::fs::file_type::regular_file)
      Found.push_back(Entry->path());
  llvm::sort(Found);
  return Found;
}

bool isUsualBuildFolder(StringRef Path) {
  StringRef Name = sys::path::filename(Path).ltrim("_.");
  return Name.starts_with_insensitive("build") || Name == "out" ||
         Name.starts_with("cmake-build");
}

} // namespace

StringRef DatabaseEntry::nvcc() const {
  for (StringRef Word : CommandLine) {
    StringRef Name = sys::path::filename(Word);
    if (Name.starts_with("nvcc") && !Word.starts_with("-") &&
        !Word.contains('=') && Name != sys::path::filename(File) &&
        !Name.ends_with(".o"))
      return Word;
    // `cmake -E env` is a launcher; any other flag is the compiler's.
    if (Word.starts_with("-") && Word != "-E")
      break;
  }
  return {};
}

Expected<Database> Database::load(StringRef Path) {
  Database Result;
  Result.Path = absolutePath(Path);
  if (sys::fs::is_directory(Path))
    Result.Path = joinPath(Result.Path, FileName);
  auto Refuse = [&](const Twine &Cause) {
    return createStringError("compile database '" + Result.Path +
                             "': " + Cause);
  };

  auto Buffer = MemoryBuffer::getFile(Result.Path);
  if (!Buffer)
    return Refuse(Buffer.getError().message());
  StringRef Text = withoutByteOrderMark((*Buffer)->getBuffer());
  if (nestsTooDeeply(Text))
    return Refuse("nested too deeply to be a list of commands");
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return Refuse("not valid JSON: " + toString(Document.takeError()));
  const json::Array *Commands = Document->getAsArray();
  if (!Commands)
    return Refuse("expected an array of commands");
  for (auto [Index, Command] : enumerate(*Commands)) {
    auto Entry = readEntry(Command, sys::path::parent_path(Result.Path));
    if (!Entry)
      return Refuse("entry " + Twine(Index + 1) + " " +
                    toString(Entry.takeError()));
    if (*Entry)
      Result.add(std::move(**Entry));
  }
  for (auto [Index, Entry] : enumerate(Result.Entries))
    Result.ByKind[isCuda(Entry)].Sorted.emplace(Entry.File, Index);
  return Result;
}

void Database::add(DatabaseEntry Entry) {
  // bear may record the steps that nvcc runs on its temporary files.
  if (sys::path::filename(Entry.File).starts_with("tmpxft_"))
    return;
  auto [Slot, IsNew] =
      ByRealPath.try_emplace(realPath(Entry.File), Entries.size());
  if (IsNew)
    Entries.push_back(std::move(Entry));
  else if (Entries[Slot->second].nvcc().empty() && !Entry.nvcc().empty())
    Entries[Slot->second] = std::move(Entry);
}

std::string Database::locate(StringRef Directory) {
  std::string Here = joinPath(Directory, FileName);
  if (sys::fs::exists(Here))
    return Here;
  // build/, then the configurations below it: build/Debug, out/build/release.
  std::vector<std::string> Level = subfolders(Directory);
  llvm::erase_if(Level, std::not_fn(isUsualBuildFolder));
  for (int Depth = 0; Depth < 3; ++Depth) {
    std::vector<std::string> Next;
    for (const std::string &Folder : Level) {
      std::string Candidate = joinPath(Folder, FileName);
      if (sys::fs::exists(Candidate))
        return Candidate;
      if (isUsualBuildFolder(Folder) &&
          !sys::fs::exists(joinPath(Folder, "CMakeCache.txt")))
        append_range(Next, subfolders(Folder));
    }
    Level = std::move(Next);
  }
  return {};
}

const DatabaseEntry *Database::find(StringRef File) const {
  auto Slot = ByRealPath.find(realPath(File));
  return Slot == ByRealPath.end() ? nullptr : &Entries[Slot->second];
}

const DatabaseEntry *Database::nearest(StringRef File, bool WantCuda) const {
  for (bool IsCuda : {WantCuda, !WantCuda}) {
    Lenders &Kind = ByKind[IsCuda];
    while (!Kind.Sorted.empty()) {
      // The paths that share most with File sort next to it.
      auto After = Kind.Sorted.lower_bound(File.str());
      size_t Shared = 0;
      if (After != Kind.Sorted.end())
        Shared = sharedLength(File, After->first);
      if (After != Kind.Sorted.begin())
        Shared = std::max(Shared, sharedLength(File, std::prev(After)->first));
      StringRef Prefix = File.take_front(Shared);
      if (auto Known = Kind.FirstByPrefix.find(Prefix);
          Known != Kind.FirstByPrefix.end())
        return &Entries[Known->second];

      size_t First = Entries.size();
      for (auto It = Kind.Sorted.lower_bound(Prefix.str());
           It != Kind.Sorted.end() && StringRef(It->first).starts_with(Prefix);
           ++It)
        First = std::min(First, It->second);
      if (isReadable(Entries[First])) {
        Kind.FirstByPrefix[Prefix] = First;
        return &Entries[First];
      }
      Kind.Sorted.erase(Entries[First].File);
    }
  }
  return nullptr;
}

Error writeDatabase(ArrayRef<Unit> Units, StringRef Path) {
  std::string File =
      sys::fs::is_directory(Path) ? joinPath(Path, FileName) : Path.str();
  if (File != "-" && sys::fs::is_regular_file(File)) {
    auto Old = MemoryBuffer::getFile(File);
    if (!Old || !((*Old)->getBuffer().contains(OwnMark) ||
                  (*Old)->getBuffer().trim().size() <= StringRef("[]").size()))
      return createStringError("'" + File +
                               "' was not written by cuda-tidy, and is left "
                               "as it is; choose another place");
  }

  json::Array Commands;
  for (const Unit &U : Units) {
    std::vector<std::string> Line = U.commandLine(CompilePass::Host);
    if (!json::isUTF8(U.Directory) ||
        !all_of(Line, [](StringRef Word) { return json::isUTF8(Word); }))
      return createStringError("the command for '" + U.Path +
                               "' is not UTF-8, which JSON requires");
    Commands.push_back(json::Object{
        {"directory", U.Directory}, {"file", U.Path}, {"arguments", Line}});
  }
  if (StringRef Folder = sys::path::parent_path(File); !Folder.empty())
    if (std::error_code Failure = sys::fs::create_directories(Folder))
      return createFileError(Folder, Failure);
  return writeOutput(File, [&](raw_ostream &Out) {
    Out << formatv("{0:2}\n", json::Value(std::move(Commands)));
    return Error::success();
  });
}

} // namespace cuda_tidy
