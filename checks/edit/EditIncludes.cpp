// The editor's #include lines.
#include "checks/edit/Editor.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Source.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the line, or a header of the user's that it names, includes
/// the header or its C++ twin.
bool includes(const Unit &Code, StringRef Line, StringRef Folder,
              StringRef Header, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  Line = Line.ltrim();
  if (!Line.consume_front("#"))
    return false;
  Line = Line.ltrim();
  if (!Line.consume_front("include"))
    return false;
  Line = Line.ltrim();
  StringRef Name = Line.substr(1).take_until(
      [](char Next) { return Next == '>' || Next == '"'; });
  if (Name == Header ||
      (Header.ends_with(".h") && Name == "c" + Header.drop_back(2).str()))
    return true;
  if (!Line.starts_with("\"") || Depth == MaxDepth)
    return false;
  SmallString<128> Path(Folder);
  llvm::sys::path::append(Path, Name);
  auto Text =
      Code.AST.getSourceManager().getFileManager().getBufferForFile(Path);
  if (!Text)
    return false;
  // One level of conditions may be the header's guard.
  int Open = (*Text)->getBuffer().contains("#pragma once");
  for (StringRef Inner : llvm::split((*Text)->getBuffer(), '\n')) {
    Open += Inner.starts_with("#if") - Inner.starts_with("#endif");
    if (Open <= 1 && includes(Code, Inner, llvm::sys::path::parent_path(Path),
                              Header, Depth + 1))
      return true;
  }
  return false;
}

/// Whether code that uses this word already depends on the header.
bool comesFrom(StringRef Word, StringRef Header) {
  if (Header == "stdlib.h")
    return llvm::is_contained({"malloc", "calloc", "realloc", "free"}, Word);
  return Header == "string.h" &&
         llvm::is_contained({"memset", "memcpy", "memmove"}, Word);
}

} // namespace

void Editor::include(StringRef Header, const Stmt &User) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation Use = Sources.getExpansionLoc(User.getBeginLoc());
  SourceLocation Top = Sources.getLocForStartOfFile(Sources.getFileID(Use));
  std::vector<Token> Tokens =
      rawTokens(Code, CharSourceRange::getCharRange(Top, Use));
  StringRef Folder = llvm::sys::path::parent_path(Sources.getFilename(Use));
  // It goes after the last #include that is outside conditions and above code.
  SourceLocation After;
  bool SawCode = false;
  // For each open condition, whether what stands in it serves.
  SmallVector<bool> Serves{false};
  for (auto [Index, Each] : llvm::enumerate(Tokens)) {
    if (Each.is(tok::raw_identifier) &&
        comesFrom(Each.getRawIdentifier(), Header) && Index > 0 &&
        !Tokens[Index - 1].isOneOf(tok::period, tok::arrow) &&
        lineAfter(Code, Each.getEndLoc()).starts_with("("))
      Serves.back() = true;
    if (!Each.isAtStartOfLine())
      continue;
    StringRef Line = lineAfter(Code, Each.getLocation());
    StringRef Directive = Line.drop_front().ltrim();
    if (Each.isNot(tok::hash)) {
      SawCode = true;
    } else if (Directive.starts_with("if")) {
      Serves.push_back(false);
    } else if (Directive.starts_with("el")) {
      Serves.back() = false;
    } else if (Directive.starts_with("endif") && Serves.size() > 1) {
      Serves.pop_back();
    } else if (Directive.starts_with("include")) {
      Serves.back() |= includes(Code, Line, Folder, Header);
      if (Serves.size() == 1 && !SawCode && !Directive.contains("/*"))
        After = Each.getLocation().getLocWithOffset(Line.size());
    }
  }
  if (llvm::is_contained(Serves, true))
    return;
  std::string Wanted = "#include <" + Header.str() + ">";
  std::string NewLine = lineEnding(Code, Use).str();
  if (After.isValid())
    return insert(After, NewLine + Wanted);
  insert(Tokens.empty() ? Use : Tokens.front().getLocation(), Wanted + NewLine);
}

} // namespace cuda_tidy
