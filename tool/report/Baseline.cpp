#include "tool/report/Baseline.h"
#include "tool/report/Portable.h"
#include "tool/system/Output.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr int CurrentVersion = 1;
constexpr StringLiteral VersionKey = "cuda-tidy-baseline";

struct Entry {
  std::string File, Check, Code, Function;
  uint64_t Count = 1;
};

bool fromJSON(const json::Value &Value, Entry &E, json::Path Path) {
  json::ObjectMapper O(Value, Path);
  return O && O.map("file", E.File) && O.map("check", E.Check) &&
         O.map("code", E.Code) && O.mapOptional("count", E.Count) &&
         O.mapOptional("function", E.Function);
}

std::string folderOf(StringRef Path) {
  StringRef Folder = sys::path::parent_path(Path);
  return realPath(Folder.empty() ? "." : Folder);
}

/// The line as a reader wants to see it, with runs of spaces made one.
std::string tidyLine(StringRef Line) {
  SmallVector<StringRef> Words;
  SplitString(withoutByteOrderMark(Line), Words);
  return asUtf8(join(Words, " "));
}

bool holdsSomethingElse(StringRef Path) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return true;
  StringRef Text = (*Buffer)->getBuffer();
  return !Text.trim().empty() &&
         !Text.contains(("\"" + VersionKey + "\"").str());
}

Error failure(StringRef Action, StringRef Path, const Twine &Cause) {
  return createStringError("cannot " + Action + " the baseline '" + Path +
                           "': " + Cause);
}

/// Accepts the first Count of findings that nothing tells apart.
void acceptFirst(ArrayRef<Finding *> Equal, size_t &Count,
                 DenseSet<const Finding *> &Known) {
  ArrayRef<Finding *> Taken = Equal.take_front(Count);
  Count -= Taken.size();
  Known.insert_range(Taken);
  if (!Taken.empty())
    for (Finding *F : Equal.drop_front(Taken.size())) {
      F->Repair.reset();
      F->Notes.push_back({Taken.front()->Where,
                          "the baseline accepts an equal line; either may be "
                          "the new one, so neither is fixed"});
    }
}

/// Adds to Known those of the findings on equal lines that are allowed, and
/// returns how many more would be.
size_t accept(ArrayRef<Finding *> Twins, std::map<std::string, size_t> Allowed,
              DenseSet<const Finding *> &Known) {
  std::map<std::string, std::vector<Finding *>> ByFunction;
  for (Finding *F : Twins)
    ByFunction[asUtf8(F->Function)].push_back(F);
  size_t Spare = 0;
  for (auto &[Function, Count] : Allowed) {
    acceptFirst(ByFunction[Function], Count, Known);
    Spare += Count;
  }
  // A function may have been renamed, or the baseline may name none.
  std::vector<Finding *> Rest;
  copy_if(Twins, std::back_inserter(Rest),
          [&](const Finding *F) { return !Known.contains(F); });
  acceptFirst(Rest, Spare, Known);
  return Spare;
}

} // namespace

Error Baseline::write(StringRef Path, ArrayRef<Finding> Findings,
                      StringRef Root) {
  // A baseline in the project moves with it. One kept elsewhere does not.
  std::string Folder = folderOf(Path);
  bool InProject = isWithin(Folder, Root);
  Baseline Accepted;
  Accepted.Base = InProject ? Folder : Root.str();

  std::map<Key, std::string> Code;
  for (const Finding &F : Findings) {
    Key K = Accepted.keyOf(F);
    ++Accepted.Counts[K][asUtf8(F.Function)];
    Code.try_emplace(K, tidyLine(F.Where.LineText));
  }

  // One line for each entry keeps diffs and merges small.
  auto Print = [&](raw_ostream &OS) {
    OS << "{\n  \"" << VersionKey << "\": " << CurrentVersion
       << ",\n  \"paths-from\": \"" << (InProject ? "baseline" : "project")
       << "\",\n  \"findings\": [";
    ListSeparator Comma(",");
    for (const auto &[K, Allowed] : Accepted.Counts)
      for (const auto &[Function, Count] : Allowed)
        OS << Comma << "\n    {\"file\": " << json::Value(std::get<0>(K))
           << ", \"check\": " << json::Value(std::get<1>(K))
           << ", \"code\": " << json::Value(Code[K])
           << ", \"function\": " << json::Value(Function)
           << ", \"count\": " << Count << '}';
    OS << "\n  ]\n}\n";
    return Error::success();
  };

  // `--write-baseline a.cu b.cu` must not cost the user a.cu.
  if (holdsSomethingElse(Path))
    return failure("write", Path, "the file exists and is not a baseline");
  if (Error E = writeOutput(Path, Print))
    return failure("write", Path, errorToErrorCode(std::move(E)).message());
  return Error::success();
}

Expected<Baseline> Baseline::load(StringRef Path, StringRef Root) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return failure("read", Path, Buffer.getError().message());
  Expected<Baseline> Result =
      parse((*Buffer)->getBuffer(), folderOf(Path), Root);
  if (!Result)
    return failure("read", Path, toString(Result.takeError()));
  return Result;
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Folder,
                                   StringRef Root) {
  Text = withoutByteOrderMark(Text);
  if (Text.contains("\n<<<<<<< "))
    return createStringError("it holds an unresolved merge conflict");
  if (nestsTooDeeply(Text))
    return createStringError("its brackets nest too deeply");
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return createStringError("it is not JSON: " +
                             toString(Document.takeError()));

  const json::Object *Top = Document->getAsObject();
  std::optional<int64_t> Version =
      Top ? Top->getInteger(VersionKey) : std::nullopt;
  if (!Version || *Version < 1)
    return createStringError("it was not written by --write-baseline");
  if (*Version > CurrentVersion)
    return createStringError("its version " + Twine(*Version) +
                             " needs a newer cuda-tidy");

  std::string PathsFrom;
  std::vector<Entry> Entries;
  json::Path::Root Errors("baseline");
  json::ObjectMapper O(*Document, Errors);
  if (!O.map("paths-from", PathsFrom) || !O.map("findings", Entries))
    return Errors.getError();
  if (PathsFrom != "baseline" && PathsFrom != "project")
    return createStringError(
        "\"paths-from\" must be \"baseline\" or \"project\"");

  Baseline Result;
  Result.Base = PathsFrom == "baseline" ? Folder : Root;
  for (const Entry &E : Entries)
    Result.Counts[{E.File, E.Check, withoutSpacing(E.Code)}][E.Function] +=
        E.Count;
  return Result;
}

Baseline::Matches Baseline::removeKnown(std::vector<Finding> &Findings) const {
  std::map<Key, std::vector<Finding *>> Twins;
  for (Finding &F : Findings)
    Twins[keyOf(F)].push_back(&F);

  Matches Result;
  DenseSet<const Finding *> Known;
  for (const auto &[K, Allowed] : Counts)
    if (size_t Count = accept(Twins[K], Allowed, Known)) {
      SmallString<256> File(std::get<0>(K));
      sys::path::make_absolute(Base, File);
      sys::path::remove_dots(File, /*remove_dot_dot=*/true);
      Result.LeftOver.push_back({std::string(File), std::get<1>(K), Count});
    }
  Result.Known = Known.size();
  std::vector<Finding> New;
  for (Finding &F : Findings)
    if (!Known.contains(&F))
      New.push_back(std::move(F));
  Findings = std::move(New);
  return Result;
}

Baseline::Key Baseline::keyOf(const Finding &F) const {
  return {asUtf8(relativePath(F.Where.File, Base)), F.Check,
          withoutSpacing(F.Where.LineText)};
}

} // namespace cuda_tidy
