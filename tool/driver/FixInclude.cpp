#include "tool/driver/FixInclude.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cuda_tidy {
namespace {

constexpr StringRef Directive = "#include <cuda_runtime.h>";

/// The start of the line after a directive.
struct Place {
  unsigned Offset;
  unsigned OpenConditions;
  bool FollowsInclude;
};

/// Where an #include serves the code at Use under every condition that leads
/// there: above all code, and after the other includes if there are any.
unsigned placeForInclude(const std::string &Text, unsigned Use) {
  clang::LangOptions Syntax;
  Syntax.CPlusPlus = Syntax.CPlusPlus14 = true;
  Syntax.LineComment = Syntax.RawStringLiterals = true;
  clang::Lexer Tokens({}, Syntax, Text.data(), Text.data(),
                      Text.data() + Text.size());
  clang::Token Next;
  Tokens.LexFromRawLexer(Next);
  std::vector<Place> Places = {
      {Tokens.getCurrentBufferOffset() - Next.getLength(), 0, false}};
  unsigned Open = 0;
  for (bool SawCode = false;
       Next.isNot(tok::eof) && Tokens.getCurrentBufferOffset() <= Use;
       Tokens.LexFromRawLexer(Next)) {
    if (Next.isNot(tok::hash) || !Next.isAtStartOfLine()) {
      SawCode = true;
      continue;
    }
    Tokens.setParsingPreprocessorDirective(true);
    Tokens.LexFromRawLexer(Next);
    StringRef Name =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    while (!Next.isOneOf(tok::eod, tok::eof))
      Tokens.LexFromRawLexer(Next);
    if (Open > 0 && (Name.starts_with("el") || Name == "endif")) {
      erase_if(Places,
               [&](const Place &P) { return P.OpenConditions == Open; });
      Open -= Name == "endif";
    }
    Open += Name.starts_with("if");
    if (!SawCode)
      Places.push_back(
          {Tokens.getCurrentBufferOffset(), Open, Name == "include"});
  }
  for (const Place &P : reverse(Places))
    if (P.FollowsInclude)
      return P.Offset;
  return Places.back().Offset;
}

} // namespace

StringRef runtimeNameAt(const Problem &Error, StringRef Text) {
  StringRef Name = Text.substr(Error.Offset).take_while(isAlnum);
  return Name.starts_with("cuda") ? Name : "";
}

bool includeRuntime(Fix &Repair, StringRef Name, const std::string &File,
                    const std::string &Text) {
  auto Writing = [&](StringRef Words) {
    return find_if(Repair.Edits, [&](const Edit &E) {
      return E.File == File && StringRef(E.Text).contains(Words);
    });
  };
  auto Use = Writing(Name);
  if (Use == Repair.Edits.end() || Writing(Directive) != Repair.Edits.end())
    return false;
  unsigned Offset = placeForInclude(Text, Use->Offset);
  std::string Line = (Directive + StringRef(Text).detectEOL()).str();
  auto Later = find_if(Repair.Edits, [&](const Edit &E) {
    return E.File == File && E.Offset + E.Length >= Offset;
  });
  if (Later->Offset < Offset)
    return false;
  if (Later->Offset == Offset)
    Later->Text.insert(0, Line);
  else
    Repair.Edits.insert(Later, {File, Offset, 0, Line});
  return true;
}

} // namespace cuda_tidy
