#include "checks/syntax/Source.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/RawTokens.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The file's text before and after a place.
std::pair<StringRef, StringRef> splitFile(const ParsedUnit &Code,
                                          SourceLocation Where) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  auto [File, Offset] = Sources.getDecomposedExpansionLoc(Where);
  StringRef Text = Sources.getBufferData(File);
  return {Text.take_front(Offset), Text.drop_front(Offset)};
}

} // namespace

std::optional<CharSourceRange> fileRange(const ParsedUnit &Code,
                                         SourceRange Tokens) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  if (Tokens.isInvalid())
    return std::nullopt;
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, Code.AST.getLangOpts());
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()) ||
      !Sources.getFileEntryRefForID(Sources.getFileID(Range.getBegin())))
    return std::nullopt;
  return Range;
}

std::optional<std::string> sourceText(const ParsedUnit &Code,
                                      SourceRange Tokens) {
  if (auto Range = fileRange(Code, Tokens))
    return characters(Code, *Range).str();
  return std::nullopt;
}

StringRef characters(const ParsedUnit &Code, CharSourceRange Range) {
  return Lexer::getSourceText(Range, Code.AST.getSourceManager(),
                              Code.AST.getLangOpts());
}

std::vector<Token> rawTokens(const ParsedUnit &Code, CharSourceRange Range) {
  std::vector<Token> Tokens;
  anyRawToken(Code.PP, Range, [&](const Token &Next) {
    Tokens.push_back(Next);
    return false;
  });
  return Tokens;
}

SmallVector<const Expr *, 2> expansions(const ParsedUnit &Code,
                                        const Expr &Written) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  const FunctionDecl *Function = Code.Index.function(&Written);
  auto Range = fileRange(Code, Written.getSourceRange());
  if (!Function || !Range || Written.getBeginLoc().isFileID())
    return {&Written};
  // Implicit nodes share their range with what they wrap.
  const Expr *Bare = Written.IgnoreUnlessSpelledInSource();
  SmallVector<const Expr *, 2> Found;
  llvm::SmallDenseSet<SourceLocation> Seen;
  forEachNode(Function->getBody(), [&](const Stmt &Node) {
    if (Node.getStmtClass() != Bare->getStmtClass() ||
        Sources.getFileLoc(Node.getBeginLoc()) !=
            Sources.getFileLoc(Bare->getBeginLoc()))
      return;
    auto Other = fileRange(Code, Node.getSourceRange());
    if (Other && Other->getAsRange() == Range->getAsRange() &&
        Seen.insert(Node.getBeginLoc()).second)
      Found.push_back(cast<Expr>(&Node));
  });
  if (Found.empty())
    Found.push_back(&Written);
  return Found;
}

StringRef lineBefore(const ParsedUnit &Code, SourceLocation Where) {
  StringRef Before = splitFile(Code, Where).first;
  Before.consume_front("\xEF\xBB\xBF");
  return Before.substr(Before.rfind('\n') + 1);
}

StringRef lineAfter(const ParsedUnit &Code, SourceLocation Where) {
  return splitFile(Code, Where).second.take_until([](char Next) {
    return Next == '\r' || Next == '\n';
  });
}

StringRef indentation(const ParsedUnit &Code, SourceLocation Where) {
  return lineBefore(Code, Where).take_while([](char Next) {
    return Next == ' ' || Next == '\t';
  });
}

std::string indentationStep(const ParsedUnit &Code, const Stmt &At) {
  const FunctionDecl *Function = Code.Index.function(&At);
  const auto *Body =
      Function ? dyn_cast<CompoundStmt>(Function->getBody()) : nullptr;
  if (Body)
    for (const Stmt *Line : Body->body()) {
      StringRef Inner = indentation(Code, Line->getBeginLoc());
      if (Inner.consume_front(indentation(Code, Body->getRBracLoc())) &&
          !Inner.empty())
        return Inner.str();
    }
  return "  ";
}

StringRef lineEnding(const ParsedUnit &Code, SourceLocation Where) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  return Sources.getBufferData(Sources.getFileID(Sources.getFileLoc(Where)))
      .detectEOL();
}

} // namespace cuda_tidy
