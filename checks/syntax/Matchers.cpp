#include "checks/syntax/Matchers.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;
using ast_matchers::internal::ASTMatchFinder;
using ast_matchers::internal::BoundNodesTreeBuilder;

namespace cuda_tidy {
namespace {

/// Tries one matcher on several nodes, each with the bindings made so far.
class Alternatives {
public:
  Alternatives(ASTMatchFinder *Finder, BoundNodesTreeBuilder *Builder)
      : Finder(Finder), Builder(Builder) {}

  template <class Pattern, class T>
  bool add(const Pattern &Inner, const T &Node) {
    BoundNodesTreeBuilder Own = *Builder;
    if (!Inner.matches(Node, Finder, &Own))
      return false;
    Found.addMatch(Own);
    return HasMatch = true;
  }

  /// Whether any matched. Their bindings replace those made so far.
  bool finish() {
    *Builder = std::move(Found);
    return HasMatch;
  }

private:
  ASTMatchFinder *Finder;
  BoundNodesTreeBuilder *Builder;
  BoundNodesTreeBuilder Found;
  bool HasMatch = false;
};

AST_MATCHER_P2(Stmt, searchNodes, StatementMatcher, Inner, bool, OnlyFirst) {
  Alternatives Nodes(Finder, Builder);
  // Most patterns are for one class of nodes.
  ast_matchers::internal::DynTypedMatcher Pattern = Inner;
  std::array<std::optional<bool>, Stmt::lastStmtConstant + 1> Suits;
  anyNode(&Node, [&](const Stmt &Each) {
    std::optional<bool> &MayMatch = Suits[Each.getStmtClass()];
    if (!MayMatch)
      MayMatch = Pattern.canMatchNodesOfKind(ASTNodeKind::getFromNode(Each));
    return *MayMatch && Nodes.add(Inner, Each) && OnlyFirst;
  });
  return Nodes.finish();
}

AST_MATCHER_P(FunctionDecl, searchVariables, DeclarationMatcher, Inner) {
  Alternatives Variables(Finder, Builder);
  auto Add = [&](const Decl *Each) {
    if (isa<VarDecl>(Each) && Each->getDeclContext() == &Node)
      Variables.add(Inner, *Each);
  };
  llvm::for_each(Node.parameters(), Add);
  forEachNode(Node.getBody(), [&](const Stmt &Each) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Each))
      llvm::for_each(Declared->decls(), Add);
  });
  return Variables.finish();
}

template <class T>
MatchList matchEach(const DeclarationMatcher &Pattern, ArrayRef<const T *> List,
                    ASTContext &AST) {
  MatchList Found;
  for (const Decl *Each : List)
    Found.append(match(Pattern, *Each, AST));
  return Found;
}

} // namespace

std::optional<BoundNodes> matchNode(const StatementMatcher &Pattern,
                                    const Stmt *Node, ASTContext &AST) {
  MatchList Found = Node ? match(Pattern, *Node, AST) : MatchList();
  if (Found.empty())
    return std::nullopt;
  return std::move(Found.front());
}

bool hasMatch(const StatementMatcher &Pattern, const Stmt *Top,
              ASTContext &AST) {
  return isMatch(hasNode(Pattern), Top, AST);
}

MatchList allMatches(const StatementMatcher &Pattern, const Stmt *Top,
                     ASTContext &AST) {
  return Top ? match(eachNode(Pattern), *Top, AST) : MatchList();
}

MatchList matchAmong(const DeclarationMatcher &Pattern,
                     ArrayRef<const FunctionDecl *> Functions,
                     ASTContext &AST) {
  return matchEach(Pattern, Functions, AST);
}

MatchList matchAmong(const DeclarationMatcher &Pattern,
                     ArrayRef<const VarDecl *> Variables, ASTContext &AST) {
  return matchEach(Pattern, Variables, AST);
}

StatementMatcher hasNode(const StatementMatcher &Inner) {
  return searchNodes(Inner, /*OnlyFirst=*/true);
}

StatementMatcher eachNode(const StatementMatcher &Inner) {
  return searchNodes(Inner, /*OnlyFirst=*/false);
}

ast_matchers::internal::Matcher<FunctionDecl>
eachVariable(const DeclarationMatcher &Inner) {
  return searchVariables(Inner);
}

StatementMatcher isPassedTo(const ParsedUnit *Code,
                            const StatementMatcher &Call) {
  auto Converted = cxxConstructExpr(hasWrittenParent(Code, Call));
  return hasWrittenParent(Code, stmt(anyOf(Call, Converted)));
}

} // namespace cuda_tidy
