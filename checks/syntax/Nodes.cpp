#include "checks/syntax/Nodes.h"
#include "checks/syntax/Matchers.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

AST_MATCHER_P(LambdaExpr, hasClosure, const DeclContext *, Class) {
  return Node.getLambdaClass() == Class;
}

} // namespace

bool anyNode(const Stmt *Top, llvm::function_ref<bool(const Stmt &)> Matches) {
  SmallVector<const Stmt *, 32> Work{Top};
  while (!Work.empty()) {
    const Stmt *Node = Work.pop_back_val();
    if (!Node)
      continue;
    if (Matches(*Node))
      return true;
    size_t First = Work.size();
    for (const Stmt *Child : Node->children())
      Work.push_back(Child);
    std::reverse(Work.begin() + First, Work.end());
  }
  return false;
}

void forEachNode(const Stmt *Top,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  anyNode(Top, [&](const Stmt &Node) {
    Visit(Node);
    return false;
  });
}

bool contains(const ParsedUnit &Code, const Stmt &Outer, const Stmt &Inner) {
  const Stmt *Node = &Inner;
  while (Node && Node != &Outer)
    Node = Code.Index.parent(Node);
  return Node;
}

const ValueDecl *entityOf(const Stmt &Node) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return Name->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(&Node);
  return Member ? Member->getMemberDecl() : nullptr;
}

bool mentions(const Stmt *Top, const ValueDecl &Entity) {
  return anyNode(Top, [&](const Stmt &Node) {
    return declaresSameEntity(entityOf(Node), &Entity);
  });
}

const DeclStmt *declarationOf(const VarDecl &Local) {
  const auto *Function = dyn_cast<FunctionDecl>(Local.getDeclContext());
  auto Holder = declStmt(declares(equalsNode(&Local))).bind("holder");
  return Function
             ? selectNode<DeclStmt>("holder", hasNode(Holder),
                                    Function->getBody(), Local.getASTContext())
             : nullptr;
}

const Stmt *writtenParent(const ParsedUnit &Code, const Stmt &Child) {
  const Stmt *Parent = Code.Index.parent(&Child);
  while (
      isa_and_nonnull<ParenExpr, ImplicitCastExpr, FullExpr,
                      MaterializeTemporaryExpr, CXXBindTemporaryExpr>(Parent))
    Parent = Code.Index.parent(Parent);
  return Parent;
}

const Stmt *parentPastCasts(const ParsedUnit &Code, const Stmt &Child) {
  const Stmt *Parent = writtenParent(Code, Child);
  while (isa_and_nonnull<ExplicitCastExpr>(Parent))
    Parent = writtenParent(Code, *Parent);
  return Parent;
}

bool isSameText(const Stmt *One, const Stmt *Other) {
  return One == Other || (One && Other && One->getBeginLoc().isValid() &&
                          One->getSourceRange() == Other->getSourceRange());
}

const VarDecl *namedVariable(const Expr &Written) {
  const auto *Name = dyn_cast<DeclRefExpr>(Written.IgnoreParenImpCasts());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

bool isSymbol(const ParsedUnit &Code, const VarDecl &Variable) {
  Space In = Code.Declared.spaceOf(Variable);
  return In == Space::Symbol || In == Space::Managed;
}

// Clang's ExprMutationAnalyzer would do, but for its cost. It needs the parent
// map of the whole unit, which cannot be narrowed to one function without
// discarding the map that other checks share, and it searches the function
// again for each use. This looks at each use once.
bool isStable(const ParsedUnit &Code, const VarDecl &Variable) {
  if (Variable.getType().getNonReferenceType().isConstQualified())
    return true;
  if (!Variable.isLocalVarDeclOrParm())
    return false;
  return llvm::all_of(Code.Index.uses(&Variable), [&](const Expr *Use) {
    if (Use->isInstantiationDependent())
      return true;
    const Stmt *Parent = Code.Index.parent(Use);
    while (isa_and_present<ParenExpr, ConditionalOperator>(Parent))
      Parent = Code.Index.parent(Parent);
    const auto *Cast = dyn_cast_if_present<CastExpr>(Parent);
    return isa_and_present<UnaryExprOrTypeTraitExpr>(Parent) ||
           (Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                     Cast->getCastKind() == CK_ToVoid ||
                     Cast->getType().isConstQualified()));
  });
}

const Expr *addressed(const Expr &Pointer) {
  const auto *Address = dyn_cast<UnaryOperator>(Pointer.IgnoreParenCasts());
  return Address && Address->getOpcode() == UO_AddrOf
             ? Address->getSubExpr()->IgnoreParens()
             : nullptr;
}

std::optional<int64_t> constantValue(const ASTContext &AST,
                                     const Expr &Number) {
  Expr::EvalResult Result;
  if (Number.isValueDependent() || !Number.EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

bool isSameValue(const ParsedUnit &Code, const Expr &One, const Expr &Other) {
  llvm::FoldingSetNodeID Left, Right;
  One.IgnoreParenImpCasts()->Profile(Left, Code.AST, /*Canonical=*/true);
  Other.IgnoreParenImpCasts()->Profile(Right, Code.AST, /*Canonical=*/true);
  return Left == Right;
}

const FunctionDecl *outerFunction(const FunctionDecl &Inner) {
  return cast_or_null<FunctionDecl>(Inner.getParentFunctionOrMethod());
}

const LambdaExpr *lambdaOf(const FunctionDecl &Function) {
  const FunctionDecl *Outer = outerFunction(Function);
  if (!Outer || !isLambdaCallOperator(&Function))
    return nullptr;
  auto Lambda = lambdaExpr(hasClosure(Function.getParent())).bind("lambda");
  return selectNode<LambdaExpr>("lambda", hasNode(Lambda), Outer->getBody(),
                                Function.getASTContext());
}

} // namespace cuda_tidy
