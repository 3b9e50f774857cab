#include "tool/compile/Outline.h"
#include "tool/compile/SourceScan.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang;

namespace cuda_tidy {
namespace {

StringRef wordOf(const Token &T) {
  return T.is(tok::raw_identifier) ? T.getRawIdentifier() : StringRef();
}

/// Looks at no more than the text since the last `;` or brace, so braces that
/// macros or `#if` leave unbalanced do not mislead it.
class HeadFinder {
public:
  void read(const Token &T, FileOutline::Part &Into) {
    StringRef Word = wordOf(T);
    if (!Word.empty())
      ++Into.Words[Word];
    else if (T.is(tok::numeric_constant))
      ++Into.Words[StringRef(T.getLiteralData(), T.getLength())];
    Into.Pastes |= T.is(tok::hashhash);

    if (IsAtStart)
      IsStatement = is_contained(
          {"if", "else", "for", "while", "do", "switch", "case", "return"},
          Word);
    if (Word == "operator")
      Names.emplace_back(Word, &Into);
    else if (!Previous.empty() &&
             T.isOneOf(tok::l_paren, tok::r_paren, tok::comma, tok::less,
                       tok::l_square))
      Names.emplace_back(Previous, &Into);
    // Old C declares the parameters between the list and the body.
    bool MayBeginBody = T.is(tok::l_brace) || Word == "default" ||
                        (FollowsNameList && !Word.empty());
    HasParameters |= T.is(tok::r_paren);
    if (MayBeginBody && HasParameters && !IsStatement)
      for (auto [Name, Part] : Names)
        Part->Heads.insert(Name);

    FollowsNameList = T.is(tok::r_paren) && IsNameList && !Previous.empty();
    IsNameList =
        T.is(tok::l_paren) ||
        (IsNameList && (Word.empty() ? T.is(tok::comma) : Previous.empty()));
    Previous = Word;
    IsAtStart = false;
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      *this = {};
  }

private:
  SmallVector<std::pair<StringRef, FileOutline::Part *>> Names;
  StringRef Previous;
  bool IsAtStart = true, IsStatement = false, HasParameters = false;
  bool IsNameList = false, FollowsNameList = false;
};

/// Takes the word before the first `(` of what precedes an outermost body.
class ExportFinder {
public:
  void read(const Token &T, StringSet<> &Into) {
    StringRef Word = wordOf(T);
    if (Depth > 0) {
      Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
      return;
    }
    IsLocal |= Word == "static" || Word == "__device__";
    IsScope |= Word == "namespace" || Word == "extern";
    if (T.is(tok::l_paren) && Name.empty() && !Previous.starts_with("__"))
      Name = Previous;
    Previous = Word;
    if (T.is(tok::l_brace) && !Name.empty() && !IsLocal)
      Into.insert(Name);
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
      bool Opens = T.is(tok::l_brace) && !(IsScope && Name.empty());
      *this = {};
      Depth = Opens;
    }
  }

private:
  StringRef Previous, Name;
  int Depth = 0;
  bool IsLocal = false, IsScope = false;
};

class Outliner {
public:
  explicit Outliner(StringRef Text)
      : Text(Text), Tokens(SourceLocation(), cudaSyntax(), Text.begin(),
                           Text.begin(), Text.end()) {}

  FileOutline run() {
    HeadFinder Code;
    ExportFinder Exports;
    for (advance(); Current.isNot(tok::eof);) {
      if (Current.is(tok::hash) && Current.isAtStartOfLine()) {
        readDirective();
        continue;
      }
      Code.read(Current,
                Nesting.isConditional() ? Result.Conditional : Result.Always);
      Exports.read(Current, Result.Functions);
      advance();
    }
    return std::move(Result);
  }

private:
  /// Returns whether the line goes on.
  bool advance() {
    Tokens.LexFromRawLexer(Current);
    return Current.isNot(tok::eof) && !Current.isAtStartOfLine();
  }

  void readDirective() {
    if (!advance())
      return;
    StringRef Directive = wordOf(Current);
    Nesting.read(Directive);
    if (Directive == "include") {
      StringRef Name =
          includedName(Text.drop_front(Tokens.getCurrentBufferOffset()));
      Result.IncludesByMacro |= Name.empty();
      Result.IncludedNames.insert(sys::path::filename(Name));
    }
    if (!advance())
      return;
    if (Directive == "define")
      return readMacro(Result.Macros[wordOf(Current)]);
    while (advance())
      ;
  }

  void readMacro(FileOutline::Part &Replacement) {
    bool GoesOn = advance();
    if (Current.is(tok::l_paren) && !Current.hasLeadingSpace())
      for (bool IsClosed = false; GoesOn && !IsClosed; GoesOn = advance())
        IsClosed = Current.is(tok::r_paren);
    for (HeadFinder Body; GoesOn; GoesOn = advance())
      Body.read(Current, Replacement);
  }

  StringRef Text;
  Lexer Tokens;
  Token Current{};
  ConditionNesting Nesting;
  FileOutline Result;
};

/// Whether `##` can make Name of two or more words.
bool canPaste(StringRef Name, function_ref<bool(StringRef)> IsWord) {
  std::vector<bool> Reached(Name.size() + 1);
  Reached[0] = true;
  for (size_t Start = 0; Start < Name.size(); ++Start)
    for (size_t End = Start + 1; Reached[Start] && End <= Name.size(); ++End)
      if (!Reached[End] && End - Start < Name.size())
        Reached[End] = IsWord(Name.slice(Start, End));
  return Reached.back();
}

} // namespace

FileOutline outlineOf(StringRef Text) { return Outliner(Text).run(); }

const FileOutline &loadOutline(StringRef Path, FileOutlines &Known) {
  auto [Slot, IsNew] = Known.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    if (auto Buffer = MemoryBuffer::getFile(Path))
      Slot->second = outlineOf((*Buffer)->getBuffer());
  return Slot->second;
}

UnitOutline::UnitOutline(ArrayRef<std::string> Paths,
                         ArrayRef<std::string> Flags, FileOutlines &Known) {
  for (const std::string &Path : Paths)
    Files.emplace_back(Path, &loadOutline(Path, Known));
  std::string Defines;
  for (StringRef Flag : Flags)
    if (Flag.consume_front("-D")) {
      auto [Name, Value] = Flag.split('=');
      Defines += ("#define " + Name + " " + Value + "\n").str();
    }
  CommandLine = outlineOf(Defines);
  Files.emplace_back("", &CommandLine);
}

bool UnitOutline::mayInclude(StringRef Header) {
  auto [Known, IsNew] = Included.try_emplace(Header);
  if (!IsNew)
    return Known->second;
  if (Header.ends_with("/"))
    return Known->second = any_of(make_first_range(Files), [&](StringRef Path) {
             return sys::path::parent_path(Path) == Header.drop_back();
           });
  StringRef Name = sys::path::filename(Header);
  bool IsNamed = false, HasNamesake = false;
  for (const auto &[Path, Outline] : Files) {
    if (Path == Header || Outline->IncludesByMacro)
      return Known->second = true;
    IsNamed |= Outline->IncludedNames.contains(Name);
    HasNamesake |= sys::path::filename(Path) == Name;
  }
  // Headers in the folders of -isystem are not among the files.
  return Known->second = IsNamed && !HasNamesake;
}

UnitOutline::Expansion UnitOutline::expand(std::vector<StringRef> Words) const {
  Expansion Made;
  while (!Words.empty()) {
    auto Macro = Macros.find(Words.back());
    Words.pop_back();
    if (Macro == Macros.end())
      continue;
    for (const FileOutline::Part *Replacement : Macro->second) {
      Made.HasHeads |= !Replacement->Heads.empty();
      Made.Pastes |= Replacement->Pastes;
      for (StringRef Word : Replacement->Words.keys())
        if (Made.Words.insert(Word).second)
          Words.push_back(Word);
    }
  }
  return Made;
}

void UnitOutline::findStretches() {
  if (!Stretches.empty())
    return;
  for (const auto &[Path, Outline] : Files)
    for (const auto &[Name, Replacement] : Outline->Macros)
      Macros[Name].push_back(&Replacement);
  auto KeysOf = [](const auto &Map) {
    return std::vector<StringRef>(Map.keys().begin(), Map.keys().end());
  };
  for (const auto &[Path, Outline] : Files)
    for (const auto *Code : {&Outline->Always, &Outline->Conditional}) {
      Expansion All = expand(KeysOf(Code->Words));
      bool DefinesByMacro = All.HasHeads;
      Stretches.push_back(
          {&Path, Code == &Outline->Conditional, Code,
           DefinesByMacro ? std::move(All) : expand(KeysOf(Code->Heads)),
           DefinesByMacro});
    }
}

bool UnitOutline::mayDefine(const SharedFunction &F,
                            const std::set<std::string> &Lacking) {
  if (!mayInclude(F.Header))
    return false;
  findStretches();
  return any_of(Stretches, [&](const Stretch &S) {
    auto MayBeHead = [&](StringRef Word) {
      return S.Code->Heads.contains(Word) || S.Made.Words.contains(Word) ||
             (S.DefinesByMacro && S.Code->Words.contains(Word));
    };
    return (MayBeHead(F.Name) ||
            (S.Made.Pastes && canPaste(F.Name, MayBeHead))) &&
           (S.IsConditional || !Lacking.count(*S.File));
  });
}

bool UnitOutline::mayCall(const SharedFunction &F) {
  if (!mayInclude(F.Header))
    return false;
  findStretches();
  std::vector<const FileOutline::Part *> Parts;
  Parts.reserve(Stretches.size() + Macros.size());
  for (const Stretch &S : Stretches)
    Parts.push_back(S.Code);
  for (const auto &Macro : Macros)
    append_range(Parts, Macro.second);
  auto Mentions = [&](StringRef Word) {
    unsigned Count = 0;
    for (const FileOutline::Part *Part : Parts)
      Count += Part->Words.lookup(Word);
    return Count;
  };
  // One mention is the declaration, if that lies in view.
  bool IsDeclaredInView = is_contained(make_first_range(Files), F.Header);
  return F.IsCalledUnnamed || !IsDeclaredInView || Mentions(F.Name) != 1 ||
         (any_of(Parts, std::mem_fn(&FileOutline::Part::Pastes)) &&
          canPaste(F.Name, Mentions));
}

} // namespace cuda_tidy
