#include "tool/compile/Outline.h"
#include "tool/compile/SourceScan.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang;

namespace cuda_tidy {
namespace {

StringRef wordOf(const Token &T) {
  return T.is(tok::raw_identifier) ? T.getRawIdentifier() : StringRef();
}

/// Numbers too can be pasted into a name.
StringRef spellingOf(const Token &T) {
  return T.is(tok::numeric_constant)
             ? StringRef(T.getLiteralData(), T.getLength())
             : wordOf(T);
}

/// Follows braces, to tell what lies inside the body of a function.
class BodyFinder {
public:
  void read(const Token &T) {
    int Change = T.is(tok::l_brace) - T.is(tok::r_brace);
    Now.Braces += Change;
    if (isInside())
      Now.InBody += Change;
    else if (Change > 0)
      Now.InBody = HasName && !IsScope;
    // A word in capitals may be a macro that opens a namespace.
    HasName |= (T.is(tok::l_paren) && any_of(Previous, isLower)) ||
               Previous == "operator";
    Previous = wordOf(T);
    IsScope |= Previous == "namespace";
    if (Change || T.is(tok::semi))
      HasName = IsScope = false;
  }

  /// Each branch of an `#if` goes on from the same place.
  void readDirective(StringRef Name) {
    if (Name.starts_with("if"))
      AtConditions.push_back(Now);
    else if (Name.starts_with("el") && !AtConditions.empty())
      Now = AtConditions.back();
    else if (Name == "endif" && !AtConditions.empty())
      AtConditions.pop_back();
  }

  bool isInside() const { return Now.InBody > 0; }
  bool isBalanced() const { return Now.Braces == 0 && !isInside(); }

private:
  struct Depth {
    int Braces = 0, InBody = 0;
  };
  Depth Now;
  SmallVector<Depth> AtConditions;
  StringRef Previous;
  bool HasName = false, IsScope = false;
};

/// Looks at no more than the text since the last `;` or brace, so braces that
/// macros or `#if` leave unbalanced do not mislead it.
class HeadFinder {
public:
  explicit HeadFinder(bool IsReplacement) : IsReplacement(IsReplacement) {}

  void read(const Token &T, FileOutline::Part &Into) {
    StringRef Word = wordOf(T);
    if (!Previous.empty())
      Into.Outer[Previous] |= (IsReplacement || Parentheses > 0) &&
                              (T.isNot(tok::l_paren) || MayBeDeclared);
    if (T.is(tok::numeric_constant))
      Into.Outer[spellingOf(T)] = true;
    Into.Pastes |= T.is(tok::hashhash);
    // As in `DEFINE(float *make(int))`, or `name##_impl(`.
    MayBeDeclared = (Parentheses > 0 && FollowsType) || FollowsPaste;
    FollowsType = !Word.empty() ||
                  T.isOneOf(tok::star, tok::amp, tok::greater, tok::coloncolon);
    FollowsPaste = T.is(tok::hashhash);
    Parentheses += T.is(tok::l_paren) - T.is(tok::r_paren);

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
    // The whole signature may be an argument of the macro.
    if (IsReplacement && T.is(tok::l_brace) && !Previous.empty() &&
        !is_contained({"do", "else", "try"}, Previous))
      Into.Heads.insert(Previous);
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
      *this = HeadFinder(IsReplacement);
  }

  void finish(FileOutline::Part &Into) const {
    if (!Previous.empty())
      Into.Outer[Previous] = true;
  }

private:
  SmallVector<std::pair<StringRef, FileOutline::Part *>> Names;
  bool IsReplacement;
  int Parentheses = 0;
  bool MayBeDeclared = false, FollowsType = false, FollowsPaste = false;
  StringRef Previous;
  bool IsAtStart = true, IsStatement = false, HasParameters = false;
  bool IsNameList = false, FollowsNameList = false;
};

/// Takes the word before the first `(` of what precedes an outermost body.
class ExportFinder {
public:
  void read(const Token &T, FileOutline &Into) {
    StringRef Word = wordOf(T);
    if (Depth > 0) {
      Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
      return;
    }
    IsLocal |= Word == "static" || Word == "__device__";
    IsScope |= Word == "namespace" || Word == "extern";
    if (Name.empty()) {
      if (T.is(tok::l_paren) && !Previous.starts_with("__"))
        Name = Previous;
      else if (T.is(tok::coloncolon))
        Class = Previous;
      // What was qualified was the type of the result.
      else if (!Previous.empty())
        Class = {};
    }
    Previous = Word;
    if (T.is(tok::l_brace) && !Name.empty() && !IsLocal)
      Into.Functions[Name].insert(Class);
    if (T.is(tok::semi) && !Name.empty() && !IsLocal)
      Into.Declared.insert(Name);
    if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
      bool Opens = T.is(tok::l_brace) && !(IsScope && Name.empty());
      *this = {};
      Depth = Opens;
    }
  }

private:
  StringRef Previous, Name, Class;
  int Depth = 0;
  bool IsLocal = false, IsScope = false;
};

class Outliner {
public:
  explicit Outliner(StringRef Text, FileWords *Counted = nullptr)
      : Text(Text), Counted(Counted),
        Tokens(SourceLocation(), cudaSyntax(), Text.begin(), Text.begin(),
               Text.end()) {}

  /// Gives nothing if bodies were to be skipped, and the braces do not match.
  std::optional<FileOutline> run(bool SkipsBodies) {
    HeadFinder Code(/*IsReplacement=*/false);
    ExportFinder Exports;
    for (advance(); Current.isNot(tok::eof);) {
      if (Current.is(tok::hash) && Current.isAtStartOfLine()) {
        readDirective();
        continue;
      }
      FileOutline::Part &Into =
          Nesting.isConditional() ? Result.Conditional : Result.Always;
      count(Bodies.isInside());
      // Who counts words has no use for the outline.
      if (!Counted) {
        if (!SkipsBodies || !Bodies.isInside())
          Code.read(Current, Into);
        Exports.read(Current, Result);
      }
      Bodies.read(Current);
      advance();
    }
    Code.finish(Result.Always);
    if (SkipsBodies && !Bodies.isBalanced())
      return std::nullopt;
    return std::move(Result);
  }

private:
  /// Returns whether the line goes on.
  bool advance() {
    Tokens.LexFromRawLexer(Current);
    return Current.isNot(tok::eof) && !Current.isAtStartOfLine();
  }

  void count(bool IsInBody) {
    if (!Counted)
      return;
    if (StringRef Word = spellingOf(Current); !Word.empty()) {
      FileWords::Count &Seen = Counted->Counts[Word];
      ++Seen.Anywhere;
      Seen.IsInBody |= IsInBody;
    }
    Counted->Pastes |= Current.is(tok::hashhash);
  }

  void readDirective() {
    if (!advance())
      return;
    StringRef Directive = wordOf(Current);
    Nesting.read(Directive);
    Bodies.readDirective(Directive);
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
    HeadFinder Body(/*IsReplacement=*/true);
    for (; GoesOn; GoesOn = advance()) {
      count(/*IsInBody=*/true);
      Body.read(Current, Replacement);
    }
    Body.finish(Replacement);
  }

  StringRef Text;
  FileWords *Counted;
  Lexer Tokens;
  Token Current{};
  ConditionNesting Nesting;
  BodyFinder Bodies;
  FileOutline Result;
};

} // namespace

FileOutline outlineOf(StringRef Text) {
  std::optional<FileOutline> Made = Outliner(Text).run(/*SkipsBodies=*/true);
  return Made ? std::move(*Made) : *Outliner(Text).run(/*SkipsBodies=*/false);
}

FileWords wordsOf(StringRef Text) {
  FileWords Counted;
  Outliner(Text, &Counted).run(/*SkipsBodies=*/true);
  return Counted;
}

bool canPaste(StringRef Name, function_ref<bool(StringRef)> IsWord) {
  std::vector<bool> Reached(Name.size() + 1);
  Reached[0] = true;
  for (size_t Start = 0; Start < Name.size(); ++Start)
    for (size_t End = Start + 1; Reached[Start] && End <= Name.size(); ++End)
      if (!Reached[End] && End - Start < Name.size())
        Reached[End] = IsWord(Name.slice(Start, End));
  return Reached.back();
}

} // namespace cuda_tidy
