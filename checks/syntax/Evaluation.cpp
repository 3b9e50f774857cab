#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

AST_MATCHER_P(Decl, isDeclaredIn, SourceRange, Text) {
  const SourceManager &Sources = Finder->getASTContext().getSourceManager();
  return Node.getLocation().isValid() &&
         Sources.isPointWithin(Sources.getExpansionLoc(Node.getLocation()),
                               Text.getBegin(), Text.getEnd());
}

const Stmt *loopBody(const Stmt &Loop) {
  if (const auto *For = dyn_cast<ForStmt>(&Loop))
    return For->getBody();
  if (const auto *While = dyn_cast<WhileStmt>(&Loop))
    return While->getBody();
  if (const auto *Do = dyn_cast<DoStmt>(&Loop))
    return Do->getBody();
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return Range->getBody();
  return nullptr;
}

/// The `do ... while (0)` of a macro.
bool runsOnce(const ParsedUnit &Code, const Stmt &Loop) {
  const auto *Do = dyn_cast<DoStmt>(&Loop);
  bool Repeats = true;
  return Do && !Do->getCond()->isValueDependent() &&
         Do->getCond()->EvaluateAsBooleanCondition(Repeats, Code.AST) &&
         !Repeats;
}

bool standsAsStatement(const ParsedUnit &Code, const Stmt &Child,
                       const Stmt &Parent) {
  if (const auto *Block = dyn_cast<CompoundStmt>(&Parent))
    return Block->body_back() != &Child ||
           !isa_and_nonnull<StmtExpr>(Code.Index.parent(Block));
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getThen() == &Child || If->getElse() == &Child;
  if (const auto *Case = dyn_cast<SwitchCase>(&Parent))
    return Case->getSubStmt() == &Child;
  return isa<LabelStmt>(Parent) || loopBody(Parent) == &Child;
}

/// Whether Child runs once whenever Parent starts, undisturbed.
bool runsFirst(const ParsedUnit &Code, const Stmt &Child, const Stmt &Parent) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    if (Binary->isLogicalOp())
      return Binary->getLHS() == &Child;
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Parent))
    return Choice->getCond() == &Child;
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return For->getInit() == &Child;
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Parent))
    return Range->getRangeStmt() == &Child && !Range->getInit();
  if (isa<DoStmt>(Parent))
    return runsOnce(Code, Parent);
  if (isa<IfStmt, SwitchStmt>(Parent))
    return *Parent.child_begin() == &Child;
  if (isa<UnaryExprOrTypeTraitExpr>(Parent) ||
      !isa<Expr, CompoundStmt, DeclStmt, ReturnStmt, AttributedStmt>(Parent))
    return false;
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Parent))
    for (const Decl *Each : Declaration->decls())
      if (isa<VarDecl>(Each) && cast<VarDecl>(Each)->isStaticLocal())
        return false;
  for (const Stmt *Other : Parent.children()) {
    if (Other == &Child && !isa<Expr>(Parent))
      break;
    if (Other != &Child && disturbs(Code, Other))
      return false;
  }
  return true;
}

} // namespace

bool isDiscarded(const ParsedUnit &Code, const Expr &Value) {
  const Stmt *Parent = Code.Index.parent(&Value);
  if (!Parent)
    return false;
  if (isa<ParenExpr, FullExpr, CXXBindTemporaryExpr>(Parent))
    return isDiscarded(Code, *cast<Expr>(Parent));
  if (const auto *Cast = dyn_cast<CastExpr>(Parent))
    return Cast->getCastKind() == CK_ToVoid;
  if (const auto *Comma = dyn_cast<BinaryOperator>(Parent))
    return Comma->isCommaOp() &&
           (Comma->getLHS() == &Value || isDiscarded(Code, *Comma));
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return For->getCond() != &Value;
  return isa<AttributedStmt>(Parent) || standsAsStatement(Code, Value, *Parent);
}

std::optional<Statement> statementOf(const ParsedUnit &Code,
                                     const Stmt &Inside) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  const Stmt *Node = &Inside;
  const Stmt *Parent = Code.Index.parent(Node);
  // A parent that starts in the same use of a macro is part of that use.
  while (Parent && (!standsAsStatement(Code, *Node, *Parent) ||
                    Sources.getExpansionLoc(Parent->getBeginLoc()) ==
                        Sources.getExpansionLoc(Node->getBeginLoc())))
    Node = std::exchange(Parent, Code.Index.parent(Parent));
  if (!Parent)
    return std::nullopt;
  SourceRange Tokens =
      Sources.getExpansionRange(Node->getSourceRange()).getAsRange();
  if (*Sources.getCharacterData(Tokens.getEnd()) != ';') {
    auto Next =
        Lexer::findNextToken(Tokens.getEnd(), Sources, Code.AST.getLangOpts());
    if (Next && Next->is(tok::semi))
      Tokens.setEnd(Next->getLocation());
  }
  if (auto Range = fileRange(Code, Tokens))
    return Statement{Node, Parent, *Range};
  return std::nullopt;
}

bool canHoist(const ParsedUnit &Code, const Expr &Part) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  auto Holder = statementOf(Code, Part);
  if (!Holder || expansions(Code, Part).size() > 1)
    return false;
  bool HasEffects = hasSideEffects(Code, Part);
  for (const Stmt *Node = &Part; Node != Holder->Node;) {
    const Stmt *Parent = Code.Index.parent(Node);
    // These fix an order, in which an earlier operand must not see the effect.
    const auto *Binary = dyn_cast<BinaryOperator>(Parent);
    if (HasEffects && (isa<CXXOperatorCallExpr, InitListExpr>(Parent) ||
                       (Binary && Binary->isCommaOp())))
      return false;
    if (!runsFirst(Code, *Node, *Parent))
      return false;
    Node = Parent;
  }
  // A macro may expand to several statements.
  for (const Stmt *Earlier : Holder->Parent->children()) {
    if (Earlier == Holder->Node)
      break;
    if (Earlier &&
        Sources.getExpansionLoc(Earlier->getBeginLoc()) ==
            Holder->Range.getBegin() &&
        disturbs(Code, Earlier))
      return false;
  }
  auto OwnName = declRefExpr(to(isDeclaredIn(Holder->Range.getAsRange())));
  return !hasMatch(OwnName, &Part, Code.AST);
}

bool isRuledOut(const ParsedUnit &Code, const Stmt &Inside) {
  const Stmt *Parent = Code.Index.parent(&Inside);
  if (!Parent)
    return false;
  auto Skips = [&](const Expr *Test, const Stmt *IfTrue, const Stmt *IfFalse) {
    std::optional<int64_t> Holds =
        Test ? constantValue(Code.AST, *Test) : std::nullopt;
    return Holds && &Inside == (*Holds ? IfFalse : IfTrue);
  };
  const auto *If = dyn_cast<IfStmt>(Parent);
  const auto *Choice = dyn_cast<ConditionalOperator>(Parent);
  return (If && Skips(If->getCond(), If->getThen(), If->getElse())) ||
         (Choice && Skips(Choice->getCond(), Choice->getTrueExpr(),
                          Choice->getFalseExpr())) ||
         isRuledOut(Code, *Parent);
}

const Stmt *enclosingLoop(const ParsedUnit &Code, const Stmt &Inside) {
  for (const Stmt *Node = &Inside, *Parent = nullptr;
       (Parent = Code.Index.parent(Node)); Node = Parent)
    if (loopBody(*Parent) && !runsFirst(Code, *Node, *Parent))
      return Parent;
  return nullptr;
}

} // namespace cuda_tidy
