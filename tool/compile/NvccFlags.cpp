#include "tool/compile/NvccFlags.h"
#include "tool/compile/HostFlags.h"
#include "tool/compile/OptionsFile.h"
#include "tool/compile/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

enum class Arity { None, One, List };

enum class Effect {
  Skip,
  Imply,
  Architecture,
  Define,
  ForcedInclude,
  GeneratedCode,
  HostFlags,
  Language,
  OptionsFile,
  Output,
  Standard,
  SystemPath,
  TemplateDepth,
  Undefine,
  UserPath,
};

struct NvccFlag {
  StringRef Long, Short;
  Arity Values;
  Effect Meaning;
  StringRef When, Implied;
};

constexpr NvccFlag Table[] = {
#define READ(Long, Short, Values, Meaning)                                     \
  {Long, Short, Arity::Values, Effect::Meaning},
#define IMPLY(Long, Short, Values, When, Implied)                              \
  {Long, Short, Arity::Values, Effect::Imply, When, Implied},
#define SKIP(Long, Short, Values) {Long, Short, Arity::Values, Effect::Skip},
#include "tool/compile/NvccFlags.def"
};

struct Match {
  const NvccFlag *Flag = nullptr;
  StringRef Value;
  size_t Used = 0;
};

/// Whether Value may be joined to a one-letter flag: `-DX`, `-O3`, `-t4`, but
/// not the host compiler's `-march=native` or `-traditional`.
bool mayJoin(StringRef Short, StringRef Value) {
  return is_contained({"D", "U", "I", "L", "l"}, Short) ||
         (Short.size() == 1 && all_of(Value, isDigit));
}

Match matchFlag(ArrayRef<std::string> Arguments) {
  StringRef Word = Arguments.front();
  bool IsLong = Word.consume_front("--");
  if (!IsLong && !Word.consume_front("-"))
    return {};
  auto [Name, Value] = Word.split('=');
  for (const NvccFlag &Flag : Table) {
    if (Name != (IsLong ? Flag.Long : Flag.Short))
      continue;
    if (Flag.Values == Arity::None || Name != Word)
      return {&Flag, Value, 1};
    // GCC and Clang have `-Werror` too, without a value.
    if (Arguments.size() == 1 ||
        (Name == "Werror" && StringRef(Arguments[1]).starts_with("-")))
      return {&Flag, {}, 1};
    return {&Flag, Arguments[1], 2};
  }
  if (!IsLong && !Word.empty())
    for (const NvccFlag &Flag : Table)
      if (Flag.Values != Arity::None && Flag.Short == Word.take_front() &&
          mayJoin(Flag.Short, Word.drop_front()))
        return {&Flag, Word.drop_front(), 1};
  return {};
}

/// Splits at commas, as nvcc does: not inside double quotes, which stay, nor
/// after a backslash, which goes.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List[I] == '\\' && I + 1 < List.size()) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !Quoted) {
      Items.emplace_back();
    } else {
      Quoted ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  llvm::erase(Items, "");
  return Items;
}

bool isMacroDefinition(StringRef Text) {
  StringRef Name = Text.take_until([](char C) { return C == '=' || C == '('; });
  return !Name.empty() && !isDigit(Name.front()) &&
         all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

std::vector<std::string> valuesOf(const Match &Found) {
  if (Found.Flag->Values != Arity::List)
    return {Found.Value.str()};
  std::vector<std::string> Items = splitList(Found.Value);
  // nvcc could not build with `-DF(a,b)=a`, so that was written for Clang.
  if (Found.Flag->Meaning == Effect::Define &&
      !all_of(Items, isMacroDefinition))
    return {Found.Value.str()};
  return Items;
}

/// nvcc hands these to a shell, so one value may hold several quoted words.
void readForwardedFlags(ArrayRef<std::string> Values, StringRef Directory,
                        BuildFlags &Flags) {
  std::vector<std::string> Words = splitArguments(join(Values, " "));
  // `-x` there describes nvcc's intermediate file, not the source.
  std::optional<SourceLanguage> Language = Flags.Language;
  for (ArrayRef<std::string> Rest = Words; !Rest.empty();)
    Rest = Rest.drop_front(
        readHostFlag(Rest, /*KeepAll=*/false, Directory, Flags));
  Flags.Language = Language;
}

void applyValue(const NvccFlag &Flag, StringRef Value, StringRef Directory,
                BuildFlags &Flags) {
  if (Value.empty() && Flag.Values != Arity::None)
    return;
  StringRef Path = Value.trim('"');
  switch (Flag.Meaning) {
  case Effect::Skip:
  case Effect::HostFlags:
  case Effect::OptionsFile:
    break;
  case Effect::Imply:
    if (Value == Flag.When)
      Flags.ClangFlags.push_back(Flag.Implied.str());
    break;
  case Effect::Architecture:
    Flags.addArchitectures(Value);
    break;
  case Effect::GeneratedCode:
    // The source is compiled for `arch`; `code` is what that is assembled to.
    for (StringRef Item : split(Path, ','))
      if (Item.ltrim().starts_with("arch="))
        Flags.addArchitectures(Item);
    break;
  case Effect::Define:
    Flags.ClangFlags.push_back(("-D" + Value).str());
    break;
  case Effect::Undefine:
    Flags.ClangFlags.push_back(("-U" + Value).str());
    break;
  case Effect::ForcedInclude:
    Flags.addForcedInclude(Path, Directory);
    break;
  case Effect::Language:
    Flags.setLanguage(Value);
    break;
  case Effect::Output:
    Flags.Output = Path;
    break;
  case Effect::Standard:
    Flags.setStandard(Value);
    break;
  case Effect::SystemPath:
  case Effect::UserPath:
    Flags.SearchPaths.push_back({Flag.Meaning == Effect::UserPath
                                     ? SearchPath::User
                                     : SearchPath::System,
                                 absolutePath(Path, Directory)});
    break;
  case Effect::TemplateDepth:
    Flags.ClangFlags.push_back(("-ftemplate-depth=" + Value).str());
    break;
  }
}

} // namespace

size_t readNvccFlag(ArrayRef<std::string> Arguments, StringRef Directory,
                    BuildFlags &Flags) {
  Match Found = matchFlag(Arguments);
  if (!Found.Flag)
    return 0;
  std::vector<std::string> Values = valuesOf(Found);
  if (Found.Flag->Meaning == Effect::HostFlags)
    readForwardedFlags(Values, Directory, Flags);
  for (const std::string &Value : Values)
    applyValue(*Found.Flag, Value, Directory, Flags);
  return Found.Used;
}

size_t readNvccOptionsFiles(ArrayRef<std::string> Arguments,
                            std::vector<std::string> &Files) {
  Match Found = matchFlag(Arguments);
  if (!Found.Flag || Found.Flag->Meaning != Effect::OptionsFile)
    return 0;
  for (StringRef File : valuesOf(Found))
    Files.push_back(File.trim('"').str());
  return Found.Used;
}

} // namespace cuda_tidy
