#include "tool/validate/Database.h"
#include "tool/RealPath.h"
#include "tool/Text.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

struct Option {
  StringLiteral Short, Long;
  enum { Switch, Text, Path, FlagsFile } Takes;
};

/// The rest is about output files, warnings, and the GPUs to build for.
constexpr Option Options[] = {
    {"-I", "--include-path", Option::Path},
    {"-isystem", "--system-include", Option::Path},
    {"-include", "--pre-include", Option::Path},
    {"-D", "--define-macro", Option::Text},
    {"-U", "--undefine-macro", Option::Text},
    {"-std", "--std", Option::Text},
    {"-rdc", "--relocatable-device-code", Option::Text},
    {"-default-stream", "--default-stream", Option::Text},
    {"-extended-lambda", "--extended-lambda", Option::Switch},
    {"-expt-extended-lambda", "--expt-extended-lambda", Option::Switch},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr", Option::Switch},
    {"-use_fast_math", "--use_fast_math", Option::Switch},
    {"-optf", "--options-file", Option::FlagsFile},
    {"@", "@", Option::FlagsFile}};

std::vector<std::string> wordsOf(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

/// Drops an option's name from the front of the word, if that is what it has.
bool takeName(StringRef &Word, StringRef Name) {
  StringRef Rest = Word;
  // As `-stdlib=` is not `-std`.
  if (!Rest.consume_front(Name) ||
      (Name.size() > 2 && !Rest.empty() && !StringRef("=/.").contains(Rest[0])))
    return false;
  Word = Rest;
  return true;
}

Error addFlags(ArrayRef<std::string> Words, StringRef Directory, unsigned Depth,
               std::vector<std::string> &Flags) {
  while (!Words.empty()) {
    StringRef Value = Words.consume_front();
    const Option *Known = find_if(Options, [&](const Option &O) {
      return takeName(Value, O.Long) || takeName(Value, O.Short);
    });
    if (Known == std::end(Options))
      continue;
    if (Known->Takes != Option::Switch && !Value.consume_front("=") &&
        Value.empty() && !Words.empty())
      Value = Words.consume_front();
    std::string Path = resolvePath(Directory, Value);
    if (Known->Takes == Option::FlagsFile) {
      Expected<File> More = readFile(Path);
      if (!More)
        return More.takeError();
      if (Depth > 8)
        return createStringError("'" + Path + "' includes itself");
      if (Error Failure =
              addFlags(wordsOf(More->Bytes), Directory, Depth + 1, Flags))
        return Failure;
    } else if (Known->Takes == Option::Path) {
      // A forced include may be meant to be found in an include folder.
      bool IsName = Known->Short == "-include" && !sys::fs::exists(Path);
      append_values(Flags, Known->Short.str(), IsName ? Value.str() : Path);
    } else {
      bool IsJoined =
          Known->Short.size() == 2 || Known->Takes == Option::Switch;
      Flags.push_back((Known->Short + (IsJoined ? "" : "=") + Value).str());
    }
  }
  return Error::success();
}

} // namespace

Expected<std::map<std::string, std::vector<std::string>>>
readDatabase(StringRef Given) {
  std::string Path = sys::fs::is_directory(Given)
                         ? resolvePath(Given, "compile_commands.json")
                         : Given.str();
  Expected<File> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  StringRef Bytes = withoutByteOrderMark(Text->Bytes);
  std::optional<json::Value> All = nestsTooDeeply(Bytes)
                                       ? std::nullopt
                                       : expectedToOptional(json::parse(Bytes));
  auto Damaged = [&] {
    return createStringError("'" + Path + "' is not a compile database");
  };
  if (!All || !All->getAsArray())
    return Damaged();
  std::map<std::string, std::vector<std::string>> Result;
  for (const json::Value &Entry : *All->getAsArray()) {
    json::Path::Root Root;
    json::ObjectMapper O(Entry, Root);
    std::string Directory, Source, Line;
    std::vector<std::string> Words;
    if (!O || !O.map("directory", Directory) || !O.map("file", Source) ||
        !O.mapOptional("command", Line) || !O.mapOptional("arguments", Words))
      return Damaged();
    if (!StringRef(Source).ends_with(".cu"))
      continue;
    auto [Flags, IsNew] =
        Result.try_emplace(realPath(resolvePath(Directory, Source)));
    if (IsNew)
      if (Error Failure = addFlags(Words.empty() ? wordsOf(Line) : Words,
                                   Directory, 0, Flags->second))
        return Failure;
  }
  return Result;
}

} // namespace cuda_tidy::validate
