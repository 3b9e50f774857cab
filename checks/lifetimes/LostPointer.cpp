#include "checks/lifetimes/LostPointer.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/Uses.h"

using namespace clang;

namespace cuda_tidy {
namespace {

void makeReference(Editor &Edit, const VarDecl &Written) {
  QualType Declared = Written.getTypeSourceInfo()->getType();
  Edit.require(!Declared->isArrayType() && !Declared.hasQualifiers() &&
               !Written.isParameterPack() && Written.getLocation().isFileID());
  if (Written.getIdentifier())
    Edit.prepend(Written.getLocation(), "&");
  else
    Edit.append(Written.getSourceRange(), "&");
}

bool canBind(const Expr *Argument, const Expr &Call) {
  if (!Argument || isa<CUDAKernelCallExpr>(Call))
    return false;
  const Expr *Object = Argument->IgnoreUnlessSpelledInSource();
  return Object->isLValue() && !isa<CXXDefaultArgExpr>(Argument) &&
         !Object->getType().hasQualifiers() &&
         (Argument->isTypeDependent() ||
          ASTContext::hasSameUnqualifiedType(Object->getType(),
                                             Argument->getType()));
}

} // namespace

std::optional<Fix> takeByReference(const Unit &Code, const VarDecl &Copy) {
  Editor Edit(Code);
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Copy);
  if (!Parameter) {
    // The hidden initializer is `*begin`, which must be an element to change.
    const Expr *Element = Copy.getInit()->IgnoreUnlessSpelledInSource();
    Edit.require(Element->isLValue() && !Element->getType().isConstQualified());
    makeReference(Edit, Copy);
    return Edit.finish(FixKind::TakeByReference);
  }
  for (const Expr *Call :
       Edit.need(allCalls(Code, *cast<FunctionDecl>(Copy.getDeclContext()))))
    Edit.require(canBind(argumentFor(*Call, *Parameter), *Call));
  for (const ParmVarDecl *Written : writtenDeclarations(*Parameter)) {
    Edit.require(!Written->hasDefaultArg());
    makeReference(Edit, *Written);
  }
  return Edit.finish(FixKind::TakeByReference);
}

std::optional<Fix> deleteShadowingLocal(const Unit &Code,
                                        const VarDecl &Local) {
  Editor Edit(Code);
  const Expr *Start = Local.getInit();
  if (!Start || isa<InitListExpr>(Start) ||
      Start->IgnoreParenCasts()->isNullPointerConstant(
          Code.AST, Expr::NPC_ValueDependentIsNotNull)) {
    Edit.require(!Start || Start->isEvaluatable(Code.AST));
    Edit.deleteVariable(Local);
  } else {
    const DeclStmt *Holder = declarationOf(Local);
    Edit.require(Holder && Holder->isSingleDecl() &&
                 Local.getInitStyle() == VarDecl::CInit);
    Edit.replace(SourceRange(Local.getBeginLoc(), Local.getLocation()),
                 Local.getName());
  }
  return Edit.finish(FixKind::DeleteShadowingLocal);
}

std::optional<Fix> addSlotAddress(const Unit &Code, const Expr &Slot) {
  const Expr &Bare = *Slot.IgnoreParenCasts();
  Editor Edit(Code);
  // Without a cast, the argument has the right type as it is.
  Edit.require(isa<ExplicitCastExpr>(Slot.IgnoreParenImpCasts()) &&
               !Bare.getType().isConstQualified());
  Edit.replace(Bare, Edit.addressOf(Bare));
  return Edit.finish(FixKind::AddSlotAddress);
}

std::optional<Fix> removeSlotAddress(const Unit &Code, const Expr &Slot) {
  Editor Edit(Code);
  const auto *Address = dyn_cast<UnaryOperator>(&Slot);
  if (Address && Address->getOpcode() == UO_AddrOf)
    Edit.replace(Slot,
                 (Address->getSubExpr()->getType()->isVoidPointerType() &&
                          !isa<ExplicitCastExpr>(writtenParent(Code, Slot))
                      ? "(void **)"
                      : "") +
                     Edit.text(*Address->getSubExpr()));
  return Edit.finish(FixKind::RemoveSlotAddress);
}

} // namespace cuda_tidy
