#include "checks/lifetimes/Receivers.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Uses.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

using api::Role;

/// Whether a program may keep a pointer at the start of such an object.
bool canHoldPointer(const Unit &Code, QualType Type) {
  int64_t Size = sizeOf(Code.AST, Type),
          Width = sizeOf(Code.AST, Code.AST.VoidPtrTy);
  return Size == 0 ||
         (Type->isArrayType() && Size == Width &&
          pointee(Type)->isCharType()) ||
         (!isContainer(Type) && anyPart(Type, [&](QualType Part) {
           return Part->isPointerType() ||
                  (Part->isIntegerType() && sizeOf(Code.AST, Part) == Width);
         }));
}

/// Whether the program also gives the pointer to a kernel or releases it.
bool servesAsBuffer(const Unit &Code, const Expr &Pointer) {
  const ValueDecl *Entity = entityOf(Pointer);
  auto Release = callExpr(isCudaCall(), performs(api::Action::Release));
  auto AsBuffer =
      hasWrittenParent(&Code, stmt(anyOf(cudaKernelCallExpr(), Release)));
  return Entity && llvm::any_of(Code.Index.uses(Entity), [&](const Expr *Use) {
           return isMatch(AsBuffer, Use, Code.AST);
         });
}

AST_MATCHER(Expr, isNull) {
  return Node.IgnoreParenCasts()->isNullPointerConstant(
      Finder->getASTContext(), Expr::NPC_ValueDependentIsNotNull);
}

/// Whether the program reads the pointer and never gives it a target.
bool awaitsAllocation(const Unit &Code, const ValueDecl &Pointer) {
  auto IsRead =
      hasDirectParent(&Code, implicitCastExpr(hasCastKind(CK_LValueToRValue)));
  auto IsCleared = hasWrittenParent(&Code, binaryOperator(hasRHS(isNull())));
  auto Uses = Code.Index.uses(&Pointer);
  auto Reads = [&](const Expr *Use) { return isMatch(IsRead, Use, Code.AST); };
  return llvm::any_of(Uses, Reads) && llvm::all_of(Uses, [&](const Expr *Use) {
           return Reads(Use) || isMatch(IsCleared, Use, Code.AST);
         });
}

} // namespace

Site misplacedSlot(const Unit &Code, const ApiCall &Call) {
  const ApiCall::Operand *Slot = Call.operand(Role::Slot);
  const api::Function &Entry = *Call.Entry;
  // A user's allocator may take the pointer by reference.
  if (!Slot || Slot->Expr->isGLValue() || !Entry.IsCuda ||
      Slot->Is.space() == Space::Symbol ||
      (Entry.Does != api::Action::Allocate &&
       Entry.Does != api::Action::MapPointer))
    return {};
  Site Written = spelled(Code, beside(Call.At, Slot->Expr));
  const Expr &Bare = *expression(Written).IgnoreParenCasts();
  QualType Object = pointee(Bare.getType());
  if (Object.isNull())
    return {};
  if (Bare.getType()->isArrayType())
    Object = Bare.getType();
  bool IsBuffer =
      Bare.isLValue() && Bare.getType()->isPointerType() &&
      (Slot->Is.isUnset() ||
       (!hasPointers(Object) && Slot->Is.space() != Space::Managed &&
        Slot->Is.space() != Space::Pinned && servesAsBuffer(Code, Bare)));
  // A pointer to bytes may lead to any object.
  if (!IsBuffer && (canHoldPointer(Code, Object) ||
                    (Object->isCharType() && !isa<UnaryOperator>(Bare))))
    return {};
  return Written;
}

const VarDecl *receiverOf(const Unit &Code, const Run &In,
                          const ApiCall &Call) {
  const Region *Slot = Call.value(Role::Slot).region();
  const auto *Variable = Slot && Slot->Is == Region::Variable
                             ? dyn_cast_or_null<VarDecl>(Slot->Decl)
                             : nullptr;
  if (Variable && Variable->getDeclContext() == In.Function)
    return Variable;
  const Stmt *Result = seenFrom(&Call.At.In->root(), Call.At).Stmt;
  const Stmt *User = Result ? parentPastCasts(Code, *Result) : nullptr;
  auto Receiver = varDecl().bind("receiver");
  auto Assigns =
      binaryOperator(hasOperatorName("="), hasLHS(namesVariable(Receiver)));
  auto Declares = declStmt(hasSingleDecl(Receiver));
  return selectNode<VarDecl>("receiver", stmt(anyOf(Assigns, Declares)), User,
                             Code.AST);
}

const ValueDecl *hiddenPointer(const Unit &Code, const VarDecl &Local) {
  const DeclStmt *Declaration = declarationOf(Local);
  if (!Declaration || !Local.getIdentifier())
    return nullptr;
  auto Outer = lookupAt(Code, Local.getName(), *Declaration);
  const auto *Hidden =
      Outer.size() == 1 ? dyn_cast<ValueDecl>(Outer[0]) : nullptr;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Hidden);
  if (!Hidden || !ASTContext::hasSameType(Hidden->getType(), Local.getType()) ||
      (Variable && (Code.Declared.spaceOf(*Variable) != Space::Pageable ||
                    isa<ParmVarDecl>(Variable) ||
                    (Variable->getAnyInitializer() &&
                     !Variable->getAnyInitializer()->isEvaluatable(Code.AST)))))
    return nullptr;
  return awaitsAllocation(Code, *Hidden) ? Hidden : nullptr;
}

SmallVector<const Expr *> argumentsFor(const Unit &Code,
                                       const ParmVarDecl &Parameter) {
  SmallVector<const Expr *> Arguments;
  for (const Expr *Name :
       Code.Index.uses(cast<Decl>(Parameter.getDeclContext())))
    if (const auto *Call =
            dyn_cast_or_null<CallExpr>(writtenParent(Code, *Name)))
      if (const Expr *Argument = argumentFor(*Call, Parameter))
        Arguments.push_back(Argument->IgnoreUnlessSpelledInSource());
  return Arguments;
}

bool isAwaitedByCaller(const Unit &Code, const Run &In, const Region &Memory,
                       ArrayRef<const Expr *> Arguments) {
  bool IsConsumed = llvm::any_of(In.Accesses, [&](const Access &Use) {
    return Use.Pointer.Target == &Memory && Use.Reads;
  });
  return !IsConsumed || llvm::any_of(Arguments, [&](const Expr *Argument) {
    const ValueDecl *Given = entityOf(*Argument);
    if (!Given)
      return Argument->isLValue() || isa<UnaryOperator>(Argument);
    return llvm::any_of(Code.Index.uses(Given), [&](const Expr *Use) {
      return !llvm::is_contained(Arguments, Use) &&
             (!Given->getParentFunctionOrMethod() ||
              Code.AST.getSourceManager().isBeforeInTranslationUnit(
                  Argument->getBeginLoc(), Use->getBeginLoc()));
    });
  });
}

bool isOutParameter(const ParmVarDecl &Parameter,
                    ArrayRef<const Expr *> Arguments, const ApiCall &Call) {
  QualType Target = pointee(Parameter.getType());
  if (Target.isNull() || !(Target->isPointerType() ||
                           (Target->isVoidType() && !Arguments.empty())))
    return false;
  ASTContext &AST = Parameter.getASTContext();
  auto PointerAddress = expr(isAddressOf(expr(hasType(isAnyPointer()))));
  auto PointerSize =
      unaryExprOrTypeTraitExpr(hasArgumentOfType(isAnyPointer()));
  if (Arguments.empty())
    return !hasMatch(PointerSize, Call.At.Stmt, AST);
  return llvm::all_of(Arguments, [&](const Expr *Argument) {
    return isMatch(PointerAddress, Argument, AST);
  });
}

} // namespace cuda_tidy
