#include "tool/compile/Directives.h"
#include "tool/Text.h"
#include "tool/compile/SourceScan.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace scan = clang::dependency_directives_scan;
namespace tok = clang::tok;

namespace cuda_tidy {
namespace {

/// Whether a token begins in [From, To).
bool hasCode(StringRef Text, size_t From, size_t To) {
  clang::Lexer Tokens({}, cudaSyntax(), Text.begin(), Text.begin() + From,
                      Text.end());
  clang::Token First;
  Tokens.LexFromRawLexer(First);
  return First.isNot(tok::eof) &&
         Tokens.getCurrentBufferOffset() - First.getLength() < To;
}

/// The scanner drops an `#ifdef` or `#ifndef` that holds no other directive.
/// This finds its macro, and may find more.
std::vector<StringRef> macrosTestedIn(StringRef Code) {
  auto IsWordPart = [](char C) { return isAlnum(C) || C == '_'; };
  std::vector<StringRef> Macros;
  for (StringRef Word : {"ifdef", "ifndef"})
    for (StringRef Rest : drop_begin(split(Code, Word)))
      Macros.push_back(Rest.drop_until(IsWordPart).take_while(IsWordPart));
  return Macros;
}

bool opensCondition(const scan::Directive &Line) {
  return is_contained({scan::pp_if, scan::pp_ifdef, scan::pp_ifndef},
                      Line.Kind);
}

bool opensAlternative(const scan::Directive &Line) {
  return is_contained(
      {scan::pp_else, scan::pp_elif, scan::pp_elifdef, scan::pp_elifndef},
      Line.Kind);
}

/// Whether one condition, with a `#define` first in it, holds all the others.
bool hasGuard(ArrayRef<scan::Directive> Lines) {
  if (Lines.size() < 3 || Lines[0].Kind != scan::pp_ifndef ||
      Lines[1].Kind != scan::pp_define)
    return false;
  int Open = 0;
  return all_of(Lines.drop_back(), [&](const scan::Directive &Line) {
    Open += opensCondition(Line) - (Line.Kind == scan::pp_endif);
    return Open > 1 || (Open == 1 && !opensAlternative(Line));
  });
}

/// Knows `#ifdef X`, `#if defined(X)` and their opposites.
Directive::Condition conditionOf(const scan::Directive &Line, StringRef Text) {
  SmallVector<StringRef, 4> Words;
  for (const scan::Token &Word : Line.Tokens.drop_front(2))
    if (!Word.isOneOf(tok::l_paren, tok::r_paren, tok::eod))
      Words.push_back(Text.substr(Word.Offset, Word.Length));
  ArrayRef<StringRef> Rest = Words;
  bool IsDefined = Line.Kind != scan::pp_ifndef;
  if (Line.Kind == scan::pp_if || Line.Kind == scan::pp_elif) {
    if (!Rest.empty() && Rest.front() == "!") {
      IsDefined = false;
      Rest.consume_front();
    }
    if (Rest.empty() || Rest.consume_front() != "defined")
      return {};
  } else if (!opensCondition(Line)) {
    return {};
  }
  return {Rest.size() == 1 ? Rest.front().str() : "", IsDefined};
}

/// The conditions of the branches that a line lies in.
class Branches {
public:
  void read(const scan::Directive &Line, StringRef Text) {
    if (opensCondition(Line)) {
      Starts.push_back(All.size());
      All.push_back(conditionOf(Line, Text));
    } else if (!Starts.empty() && Line.Kind == scan::pp_endif) {
      All.resize(Starts.pop_back_val());
    } else if (!Starts.empty() && opensAlternative(Line)) {
      All.back().IsDefined = !All.back().IsDefined;
      if (Line.Kind != scan::pp_else)
        All.push_back(conditionOf(Line, Text));
    }
  }

  std::vector<Directive::Condition> All;

private:
  /// Where those of each open `#if` begin.
  SmallVector<size_t> Starts;
};

} // namespace

FileDirectives directivesOf(StringRef Text) {
  Text = withoutByteOrderMark(Text);
  FileDirectives File;
  File.Bytes = Text.size();
  SmallVector<scan::Token> Tokens;
  SmallVector<scan::Directive> Lines;
  if (clang::scanSourceForDependencyDirectives(Text, Tokens, Lines)) {
    File.InOrder.push_back({Directive::Obscure});
    return File;
  }
  erase_if(Lines,
           [](const scan::Directive &Line) { return Line.Tokens.empty(); });
  auto Spelling = [&](const scan::Token &Word) {
    return Text.substr(Word.Offset, Word.Length).str();
  };
  auto Body = ArrayRef(Lines).drop_while([](const scan::Directive &Line) {
    return Line.Kind == scan::pp_pragma_once;
  });
  bool HasGuard = hasGuard(Body);
  File.IsGuarded = HasGuard;
  int Open = HasGuard ? -1 : 0;
  size_t After = 0;
  Branches Around;
  auto Add = [&](Directive::Kind Is, std::string Name = {}) {
    File.InOrder.push_back({Is, std::move(Name), Open > 0});
    if (Is == Directive::Include)
      File.InOrder.back().Under = Around.All;
  };
  auto AddCodeUpTo = [&](size_t End) {
    if (!hasCode(Text, After, End))
      return;
    Add(Directive::Code);
    for (StringRef Macro : macrosTestedIn(Text.slice(After, End)))
      Add(Directive::Tests, Macro.str());
  };
  for (const scan::Directive &Line : Lines) {
    AddCodeUpTo(Line.Tokens.front().Offset);
    After = Line.Tokens.back().getEnd();
    // What follows the `#` and the directive's name.
    ArrayRef<scan::Token> Rest =
        Line.Tokens.drop_front(std::min<size_t>(2, Line.Tokens.size()));
    // The include guard is no condition.
    if (Open >= 0)
      Around.read(Line, Text);
    switch (Line.Kind) {
    case scan::pp_pragma_once:
      File.IsGuarded |= Open <= 0;
      break;
    case scan::pp_include:
      if (!Rest.empty() && Rest[0].is(tok::header_name))
        Add(Directive::Include, Spelling(Rest[0]));
      else
        Add(Directive::Obscure);
      break;
    case scan::pp_define:
    case scan::pp_undef:
      if (!Rest.empty())
        Add(Directive::Sets, Spelling(Rest[0]));
      break;
    case scan::pp_if:
    case scan::pp_ifdef:
    case scan::pp_ifndef:
      ++Open;
      [[fallthrough]];
    case scan::pp_elif:
    case scan::pp_elifdef:
    case scan::pp_elifndef:
      for (const scan::Token &Word : Rest)
        if (Word.is(tok::raw_identifier))
          Add(Directive::Tests, Spelling(Word));
      break;
    case scan::pp_endif:
      --Open;
      break;
    case scan::pp_else:
    case scan::pp_pragma_push_macro:
    case scan::pp_pragma_pop_macro:
      break;
    default:
      Add(Directive::Obscure);
    }
  }
  if (HasGuard && File.InOrder.size() >= 2 &&
      File.InOrder[0].Is == Directive::Tests &&
      File.InOrder[1].Is == Directive::Sets)
    File.OfGuard = 2;
  AddCodeUpTo(Text.size());
  return File;
}

} // namespace cuda_tidy
