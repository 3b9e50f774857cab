#include "checks/lifetimes/Elements.h"
#include "checks/syntax/Evaluation.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the condition picks some elements, unlike a test of bounds.
bool selects(const Stmt *Condition) {
  return anyNode(Condition, [](const Stmt &Node) {
    const auto *Operator = dyn_cast<BinaryOperator>(&Node);
    const auto *Unary = dyn_cast<UnaryOperator>(&Node);
    return isa<ArraySubscriptExpr, CallExpr>(Node) ||
           (Unary && Unary->getOpcode() == UO_Deref) ||
           (Operator &&
            (Operator->isEqualityOp() || Operator->getOpcode() == BO_Rem ||
             Operator->getOpcode() == BO_And));
  });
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
  if (!Counter || !Loop->getInc() || !mentions(Loop->getInc(), *Counter))
    return false;
  Expr::EvalResult Step;
  if (const auto *Advance = dyn_cast<CompoundAssignOperator>(Loop->getInc());
      Advance && Advance->getRHS()->EvaluateAsInt(Step, Code.AST))
    if (Step.Val.getInt() > 1)
      return true;
  const Stmt *Parent = Code.Index.parent(Assignment);
  if (isa_and_present<CompoundStmt>(Parent))
    Parent = Code.Index.parent(Parent);
  const auto *Branch = dyn_cast_if_present<IfStmt>(Parent);
  return Branch && !Branch->getElse() && selects(Branch->getCond()) &&
         mentions(Branch->getCond(), *Counter) &&
         contains(Code, *Loop, *Branch);
}

bool readsAll(const Unit &Code, const Access &Read) {
  const auto *Element = dyn_cast<ArraySubscriptExpr>(Read.At.Stmt);
  if (!Element || !Read.Launch || Read.At.In->Caller != Read.Launch.In ||
      anyNode(defined(Code, beside(Read.At, Element->getIdx())).Stmt,
              [](const Stmt &Node) {
                return isa<ArraySubscriptExpr, IntegerLiteral>(Node);
              }))
    return false;
  return !anyNode(Read.At.In->Function->getBody(), [&](const Stmt &Node) {
    const Expr *Condition = nullptr;
    if (const auto *Branch = dyn_cast<IfStmt>(&Node))
      Condition = Branch->getCond();
    else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node))
      Condition = Choice->getCond();
    else if (const auto *Both = dyn_cast<BinaryOperator>(&Node);
             Both && Both->isLogicalOp())
      Condition = Both->getLHS();
    return Condition && Condition->getEndLoc() < Element->getBeginLoc() &&
           selects(Condition);
  });
}

} // namespace cuda_tidy
