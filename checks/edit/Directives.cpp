#include "checks/edit/Directives.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Source.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isWord(const Token &Each, StringRef Word) {
  return Each.is(tok::raw_identifier) && Each.getRawIdentifier() == Word;
}

OpenMPDirective parse(ArrayRef<Token> Line) {
  OpenMPDirective Made{CharSourceRange::getCharRange(Line.front().getLocation(),
                                                     Line.back().getEndLoc()),
                       {},
                       {}};
  int Depth = 0;
  for (const Token &Each : Line.drop_front(3)) {
    Depth += Each.is(tok::l_paren) - Each.is(tok::r_paren);
    if (Each.isNot(tok::raw_identifier))
      continue;
    if (Depth == 0)
      Made.Words.push_back(Each.getRawIdentifier());
    else if (!Made.Words.empty())
      Made.Arguments.emplace_back(Made.Words.back(), Each.getRawIdentifier());
  }
  return Made;
}

/// The directives of each file, by the place of the code that follows them.
class DirectiveIndex {
public:
  explicit DirectiveIndex(const Unit &Code) : Code(Code) {}

  ArrayRef<OpenMPDirective> above(SourceLocation Start) {
    if (FileID File = Code.AST.getSourceManager().getFileID(Start);
        File.isValid() && Files.insert(File).second)
      read(File);
    auto Found = ByStatement.find(Start);
    if (Found == ByStatement.end())
      return {};
    return Found->second;
  }

private:
  void read(FileID File) {
    const SourceManager &Sources = Code.AST.getSourceManager();
    if (!Sources.getBufferData(File).contains("pragma"))
      return;
    std::vector<Token> Tokens = rawTokens(Code, wholeFile(Sources, File));
    std::vector<OpenMPDirective> Waiting;
    for (ArrayRef<Token> Rest = Tokens; !Rest.empty();) {
      ArrayRef<Token> Line = Rest.take_front(
          1 + Rest.drop_front()
                  .take_until(std::mem_fn(&Token::isAtStartOfLine))
                  .size());
      Rest = Rest.drop_front(Line.size());
      if (Line.size() > 3 && Line[0].is(tok::hash) &&
          isWord(Line[1], "pragma") && isWord(Line[2], "omp"))
        Waiting.push_back(parse(Line));
      else if (Line[0].isNot(tok::hash) && !Waiting.empty())
        ByStatement[Line[0].getLocation()] = std::exchange(Waiting, {});
    }
  }

  const Unit &Code;
  llvm::DenseSet<FileID> Files;
  std::map<SourceLocation, std::vector<OpenMPDirective>> ByStatement;
};

} // namespace

bool OpenMPDirective::needsLoop() const {
  return has("for") || has("simd") || has("taskloop") || has("loop") ||
         has("distribute");
}

bool OpenMPDirective::standsAlone() const {
  return Words.empty() ||
         llvm::is_contained({"barrier", "flush", "taskwait", "taskyield",
                             "cancel", "cancellation", "threadprivate"},
                            Words.front()) ||
         has("enter") || has("exit") || (has("target") && has("update"));
}

ArrayRef<OpenMPDirective> directivesAbove(const Unit &Code, const Stmt &Below) {
  return Code.Index.derived<DirectiveIndex>(Code).above(
      Code.AST.getSourceManager().getExpansionLoc(Below.getBeginLoc()));
}

SmallVector<const OpenMPDirective *> directivesAround(const Unit &Code,
                                                      const Stmt &Near) {
  SmallVector<const OpenMPDirective *> Found;
  for (const Stmt *Node = &Near; Node; Node = Code.Index.parent(Node))
    for (const OpenMPDirective &Each : directivesAbove(Code, *Node))
      if (!Each.standsAlone() && (Node != &Near || !Each.needsLoop()))
        Found.push_back(&Each);
  return Found;
}

bool restrictsVariables(const Unit &Code, const Stmt &Near) {
  return llvm::any_of(directivesAround(Code, Near),
                      [](const OpenMPDirective *Each) {
                        return llvm::is_contained(
                            Each->Arguments,
                            std::pair<StringRef, StringRef>("default", "none"));
                      });
}

void shareInDirectives(Editor &Edit, const Stmt &Top, const Expr &Old,
                       StringRef New) {
  forEachNode(&Top, [&](const Stmt &Node) {
    for (const OpenMPDirective &Each : directivesAbove(Edit.Code, Node)) {
      // Any other clause, such as a reduction, would go on using the old one.
      for (const auto &Argument : Each.Arguments)
        Edit.require(Argument.first == "shared" ||
                     Argument.first == "firstprivate" ||
                     !anyNode(&Old, [&](const Stmt &Part) {
                       const ValueDecl *Named = entityOf(Part);
                       return Named && Named->getIdentifier() &&
                              Named->getName() == Argument.second;
                     }));
      if (Each.has("default") || Each.has("task") || Each.has("taskloop"))
        Edit.insert(Each.Range.getEnd(), " shared(" + New.str() + ")");
    }
  });
}

bool isNamedInSkippedCode(const Unit &Code, const NamedDecl &Entity,
                          SourceRange Text) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  CharSourceRange Range = Sources.getExpansionRange(Text);
  if (!Entity.getIdentifier() || !characters(Code, Range).contains('#'))
    return false;
  llvm::DenseSet<SourceLocation> Parsed;
  for (const Decl *Each : Entity.redecls())
    Parsed.insert(Sources.getSpellingLoc(Each->getLocation()));
  for (const Expr *Use : Code.Index.uses(&Entity))
    Parsed.insert(Sources.getSpellingLoc(Use->getExprLoc()));
  int Depth = 0;
  bool FollowsHash = false;
  return anyRawToken(Code.PP, Range, [&](const Token &Each) {
    bool IsDirective = std::exchange(FollowsHash, Each.is(tok::hash));
    if (Each.isNot(tok::raw_identifier))
      return false;
    StringRef Word = Each.getRawIdentifier();
    if (IsDirective)
      Depth += Word.starts_with("if") - (Word == "endif");
    return Depth > 0 && Word == Entity.getName() &&
           !Parsed.contains(Each.getLocation());
  });
}

bool isNamedInSkippedCode(const Unit &Code, const Expr &Names,
                          SourceRange Text) {
  return anyNode(&Names, [&](const Stmt &Node) {
    const ValueDecl *Named = entityOf(Node);
    return isa_and_nonnull<VarDecl, FieldDecl>(Named) &&
           !Named->getType()->isArithmeticType() &&
           isNamedInSkippedCode(Code, *Named, Text);
  });
}

} // namespace cuda_tidy
