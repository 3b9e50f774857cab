#include "tool/compile/Database.h"
#include "tool/Text.h"
#include "tool/compile/OptionsFile.h"
#include "tool/compile/Paths.h"
#include "tool/compile/Project.h"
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

Expected<DatabaseEntry> readEntry(const json::Value &Value, StringRef Folder) {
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
  if (Entry.CommandLine.empty())
    return createStringError("has no \"command\" or \"arguments\"");
  return Entry;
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
    Result.add(std::move(*Entry));
  }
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
  auto Closeness = [&](const DatabaseEntry &Entry) {
    StringRef Other = Entry.File;
    bool IsCuda = Other.ends_with(".cu") || !Entry.nvcc().empty();
    auto Differs =
        std::mismatch(File.begin(), File.end(), Other.begin(), Other.end());
    return std::pair(IsCuda == WantCuda, Differs.first - File.begin());
  };
  auto Best = llvm::max_element(Entries, [&](const auto &A, const auto &B) {
    return Closeness(A) < Closeness(B);
  });
  return Best == Entries.end() ? nullptr : &*Best;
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
  return writeToOutput(File, [&](raw_ostream &Out) {
    Out << formatv("{0:2}\n", json::Value(std::move(Commands)));
    return Error::success();
  });
}

} // namespace cuda_tidy
