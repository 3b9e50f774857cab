#include "checks/pointers/HostLoop.h"
#include "checks/edit/Temporary.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Scope.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isOnlyRead(const Unit &Code, const Expr &Lvalue) {
  const Stmt *Parent = Code.Index.parent(&Lvalue);
  if (Lvalue.getType().isConstQualified() ||
      isa_and_nonnull<UnaryExprOrTypeTraitExpr>(Parent))
    return true;
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(Parent)) {
    // A change of a field is seen where that field is asked about.
    const auto *Call = dyn_cast_or_null<CallExpr>(Code.Index.parent(Member));
    return isa<FieldDecl>(Member->getMemberDecl()) ||
           (Call && !hasSideEffects(Code, *Call));
  }
  if (const auto *Cast = dyn_cast_or_null<ImplicitCastExpr>(Parent))
    if (Cast->getCastKind() == CK_LValueToRValue)
      return true;
  const auto *Call = dyn_cast_or_null<CXXOperatorCallExpr>(Parent);
  return (isa_and_nonnull<ParenExpr, ImplicitCastExpr, ConditionalOperator,
                          ArraySubscriptExpr>(Parent) ||
          (Call && Call->getOperator() == OO_Subscript)) &&
         isOnlyRead(Code, *cast<Expr>(Parent));
}

bool mayChange(const Unit &Code, const Stmt &During, const ValueDecl &Entity) {
  return anyReachable(Code, During, [&](const Stmt &Node) {
    const ValueDecl *Named = entityOf(Node);
    bool MayBeIt =
        Named &&
        (declaresSameEntity(Named, &Entity) ||
         (Named->getType()->isReferenceType() &&
          ASTContext::hasSameType(Named->getType().getNonReferenceType(),
                                  Entity.getType())));
    return MayBeIt && !isOnlyRead(Code, cast<Expr>(Node));
  });
}

/// The element, if the node itself follows a pointer.
std::optional<Element> asElement(const Stmt &Node) {
  std::optional<Element> Found;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node))
    Found = {Subscript, Subscript->getBase(), Subscript->getIdx()};
  if (const auto *Member = dyn_cast<MemberExpr>(&Node);
      Member && Member->isArrow())
    Found = {Member, Member->getBase(), nullptr};
  if (const auto *Star = dyn_cast<UnaryOperator>(&Node);
      Star && Star->getOpcode() == UO_Deref) {
    const auto *Sum =
        dyn_cast<BinaryOperator>(Star->getSubExpr()->IgnoreParens());
    Found = Sum && Sum->getOpcode() == BO_Add &&
                    Sum->getLHS()->getType()->isPointerType()
                ? Element{Star, Sum->getLHS(), Sum->getRHS()}
                : Element{Star, Star->getSubExpr(), nullptr};
  }
  if (Found && Found->Base->IgnoreParenImpCasts()->getType()->isArrayType())
    return std::nullopt;
  return Found;
}

/// The element that an lvalue such as `d[i].x[2]` is part of.
std::optional<Element> elementAround(const Expr &Lvalue) {
  const Expr *Part = Lvalue.IgnoreParenImpCasts();
  if (auto Found = asElement(*Part))
    return Found;
  if (const auto *Member = dyn_cast<MemberExpr>(Part))
    return elementAround(*Member->getBase());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Part))
    return elementAround(*Subscript->getBase());
  return std::nullopt;
}

bool mayOverlap(const LoopBuffer &One, const LoopBuffer &Other) {
  for (const Access *Left : One.Accesses)
    for (const Access *Right : Other.Accesses)
      if (Left->At.In == Right->At.In &&
          (!Left->Pointer.region() || !Right->Pointer.region() ||
           Left->Pointer.region() == Right->Pointer.region()))
        return true;
  return false;
}

/// Whether a function that the loop calls touches device memory as well.
bool reachesThroughCalls(const Unit &Code, const AccessGroup &Group) {
  for (const Run &Each : Code.Log.Runs)
    for (const Access &Logged : Each.Accesses)
      if (isHostAccessToDevice(Logged))
        for (const Frame *In = Logged.At.In; In->Caller; In = In->Caller)
          if (In->Call && contains(Code, *Group.Within, *In->Call))
            return true;
  return false;
}

} // namespace

bool isInvariant(const Unit &Code, const Expr &Value, const Stmt &Loop) {
  return !hasSideEffects(Code, Value) && meansSameAt(Code, Value, Loop) &&
         !anyReachable(Code, Value, [&](const Stmt &Node) {
           // Another pointer may write what this one leads to.
           auto Read = asElement(Node);
           if (Read && !isa<MemberExpr>(Node) &&
               !Read->Whole->getType()->isPointerType())
             return true;
           const ValueDecl *Entity = entityOf(Node);
           return isa_and_nonnull<VarDecl, FieldDecl>(Entity) &&
                  (Entity->getType().isVolatileQualified() ||
                   mayChange(Code, Loop, *Entity));
         });
}

std::optional<CountedLoop> asFixedLoop(const Unit &Code, const Stmt &Loop) {
  std::optional<CountedLoop> Found = asCountedLoop(Code, Loop);
  if (!Found || mayChange(Code, *Found->For->getBody(), *Found->Counter) ||
      !isInvariant(Code, *Found->First, Loop) ||
      !isInvariant(Code, *Found->Limit, Loop))
    return std::nullopt;
  return Found;
}

std::optional<std::vector<LoopBuffer>> buffersOf(const Unit &Code,
                                                 const AccessGroup &Group) {
  std::vector<LoopBuffer> Buffers;
  auto Find = [&](const Element &Wanted) {
    return llvm::find_if(Buffers, [&](const LoopBuffer &Each) {
      return isSameValue(Code, Each.pointer(), *Wanted.Base);
    });
  };
  llvm::SmallPtrSet<const Stmt *, 8> Known;
  for (const Access *Each : Group.All) {
    const auto *At = dyn_cast<Expr>(Each->At.Stmt);
    bool IsPointerArgument =
        At && Each->Call && (!At->isGLValue() || hasPointers(At->getType()));
    auto Used = At && !IsPointerArgument ? elementAround(*At) : std::nullopt;
    if (!Used)
      return std::nullopt;
    auto Found = Find(*Used);
    LoopBuffer &Into = Found == Buffers.end() ? Buffers.emplace_back() : *Found;
    if (Known.insert(Used->Whole).second)
      Into.Elements.push_back(*Used);
    Into.Accesses.push_back(Each);
    Into.IsWritten |= Each->Writes;
  }
  // An element that no run touches, or whose address is taken, would go stale.
  if (reachesThroughCalls(Code, Group) ||
      anyNode(Group.Within, [&](const Stmt &Node) {
        auto Used = asElement(Node);
        return Used && !Known.contains(&Node) && Find(*Used) != Buffers.end();
      }))
    return std::nullopt;
  for (const LoopBuffer &Each : Buffers) {
    if (!isInvariant(Code, Each.pointer(), *Group.Within) ||
        anyNode(&Each.pointer(),
                [&](const Stmt &Node) { return Known.contains(&Node); }))
      return std::nullopt;
    for (const LoopBuffer &Other : Buffers)
      if (&Each != &Other && Each.IsWritten && mayOverlap(Each, Other))
        return std::nullopt;
  }
  return Buffers;
}

} // namespace cuda_tidy
