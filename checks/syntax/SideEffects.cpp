#include "checks/syntax/SideEffects.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isAccessor(const CXXMethodDecl &Method) {
  switch (Method.getOverloadedOperator()) {
  case OO_Subscript:
  case OO_Star:
  case OO_Arrow:
    return true;
  case OO_Call:
    return false;
  default:
    return Method.isConst() ||
           (Method.getIdentifier() &&
            llvm::is_contained({"data", "begin", "end", "front", "back", "at"},
                               Method.getName()));
  }
}

bool hasEffects(const ParsedUnit &Code, const Stmt *Top,
                const FunctionDecl *Owner, unsigned Depth);

bool onlyComputes(const ParsedUnit &Code, const FunctionDecl *Callee,
                  unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  if (!Callee || Callee->hasAttr<CUDAGlobalAttr>())
    return false;
  if (Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>())
    return true;
  if (unsigned Id = Callee->getBuiltinID())
    if (Code.AST.BuiltinInfo.isConstWithoutErrnoAndExceptions(Id))
      return true;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee)) {
    if (!Code.Index.isUserCode(*Method) && isAccessor(*Method))
      return true;
    if (Method->isVirtual() || Method->isCopyAssignmentOperator() ||
        Method->isMoveAssignmentOperator())
      return false;
  }
  const FunctionDecl *Definition = nullptr;
  return Depth < MaxDepth && Callee->hasBody(Definition) &&
         !hasEffects(Code, Definition->getBody(), Definition, Depth + 1);
}

bool isOwnLocal(const Expr &Target, const FunctionDecl *Owner) {
  const Expr *Object = Target.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Object))
    return !Member->isArrow() && isOwnLocal(*Member->getBase(), Owner);
  const auto *Local =
      dyn_cast_or_null<VarDecl>(Object->getReferencedDeclOfCallee());
  return isa<DeclRefExpr>(Object) && Local && Local->hasLocalStorage() &&
         Local->getDeclContext() == Owner &&
         !Local->getType()->isReferenceType();
}

/// Owner is the called function, whose own locals may change.
bool isEffect(const ParsedUnit &Code, const Stmt &Node,
              const FunctionDecl *Owner, unsigned Depth) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp() && !isOwnLocal(*Binary->getLHS(), Owner);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp() &&
           !isOwnLocal(*Unary->getSubExpr(), Owner);
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return !onlyComputes(Code, Call->getDirectCallee(), Depth);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    return !Construct->getConstructor()->isTrivial() &&
           !onlyComputes(Code, Construct->getConstructor(), Depth);
  return isa<CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, AsmStmt, AtomicExpr,
             VAArgExpr, RecoveryExpr>(Node);
}

bool hasEffects(const ParsedUnit &Code, const Stmt *Top,
                const FunctionDecl *Owner, unsigned Depth) {
  return anyNode(Top, [&](const Stmt &Node) {
    return isEffect(Code, Node, Owner, Depth);
  });
}

} // namespace

bool hasSideEffects(const ParsedUnit &Code, const Stmt &Evaluated) {
  return hasEffects(Code, &Evaluated, nullptr, 0);
}

bool disturbs(const ParsedUnit &Code, const Stmt *Other) {
  return anyNode(Other, [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
    if (Call && Call->getOperator() == OO_LessLess && Call->getDirectCallee() &&
        !Code.Index.isUserCode(*Call->getDirectCallee()))
      return false;
    return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Node) ||
           isEffect(Code, Node, nullptr, 0);
  });
}

} // namespace cuda_tidy
