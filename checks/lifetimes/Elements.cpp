#include "checks/lifetimes/Elements.h"
#include "checks/syntax/CountedLoop.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// A condition that picks some elements, unlike a test of bounds.
StatementMatcher selection() {
  return hasNode(expr(anyOf(
      arraySubscriptExpr(), callExpr(), unaryOperator(hasOperatorName("*")),
      binaryOperator(hasAnyOperatorName("==", "!=", "%", "&")))));
}

AST_MATCHER_P(Stmt, endsBefore, SourceLocation, Where) {
  return Node.getEndLoc() < Where;
}

} // namespace

bool marksSome(const Unit &Code, const Access &Write) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Write.At.Stmt);
  const auto *Assignment =
      dyn_cast_if_present<BinaryOperator>(writtenParent(Code, *Write.At.Stmt));
  const auto *Loop =
      dyn_cast_if_present<ForStmt>(enclosingLoop(Code, *Write.At.Stmt));
  if (!Element || !Assignment || !Loop ||
      !Assignment->getRHS()->isEvaluatable(Code.AST))
    return false;
  // An outer loop could come back for the others.
  const Stmt *Outer = enclosingLoop(Code, *Loop);
  const Site &Origin = Write.Pointer.Target->Origin;
  if (Origin.In != Write.At.In ||
      (Outer && !contains(Code, *Outer, *Origin.Stmt)))
    return false;
  if (isa<ArraySubscriptExpr>(Element->getIdx()->IgnoreParenImpCasts()))
    return true;

  const VarDecl *Counter = namedVariable(*Element->getIdx());
  if (!Counter)
    return false;
  CountedLoop Counting = countingOf(Code, *Loop, *Counter);
  auto PicksByCounter = expr(selection(), hasNode(names(isEntity(Counter))));
  auto Filter = ifStmt(hasCondition(PicksByCounter), unless(hasElse(stmt())),
                       isWithin(&Code, Loop));
  auto FilteredBlock = compoundStmt(hasDirectParent(&Code, Filter));
  return Counting.Advances &&
         (Counting.Skips || isMatch(stmt(anyOf(Filter, FilteredBlock)),
                                    Code.Index.parent(Assignment), Code.AST));
}

bool readsAll(const Unit &Code, const Access &Read) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Read.At.Stmt);
  if (!Element || !Read.Launch || Read.At.In->Caller != Read.Launch.In ||
      hasMatch(expr(anyOf(arraySubscriptExpr(), integerLiteral())),
               defined(Code, beside(Read.At, Element->getIdx())).Stmt,
               Code.AST))
    return false;
  auto Earlier = expr(endsBefore(Element->getBeginLoc()), selection());
  auto Filter = stmt(anyOf(
      ifStmt(hasCondition(Earlier)), conditionalOperator(hasCondition(Earlier)),
      binaryOperator(hasAnyOperatorName("&&", "||"), hasLHS(Earlier))));
  return !hasMatch(Filter, Read.At.In->Function->getBody(), Code.AST);
}

} // namespace cuda_tidy
