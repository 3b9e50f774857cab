// What is assumed of code that the run cannot see.
#include "checks/engine/Torch.h"

using namespace clang;

namespace cuda_tidy {

void invalidate(Engine &Eng, const Value &Operand, QualType Type) {
  Store &Heap = Eng.Heap;
  if (Type.isNull())
    Type = Eng.AST.VoidPtrTy;
  QualType Pointee = Type->getPointeeType();
  bool IsConst = !Pointee.isNull() && Pointee.isConstQualified();
  if (!IsConst && !isAggregate(Type))
    Eng.TU.Presumed.record(Operand.Names, Value());
  if (!Operand.Target)
    return;
  const Region &Target = *Operand.Target;
  // One member, or one object behind a reference, leaves its neighbours alone.
  int64_t Size = 0;
  if (isa_and_nonnull<FieldDecl>(Operand.Names) && !Operand.Index &&
      !Operand.Names->getType()->isArrayType())
    Size = sizeOf(Eng.AST, Operand.Names->getType());
  else if (Type->isReferenceType() && (Operand.Offset || Operand.Index) &&
           Pointee->isRecordType())
    Size = sizeOf(Eng.AST, Pointee);

  // A const tensor can be resized and written, also one that the caller made.
  if (pytorch::isTensor(Type))
    Heap.Escape.expose(Heap.loadPointer(displaced(Operand, 0)));
  Heap.Escape.exposeHeld(Operand, Size);
  if (Target.Is == Region::Allocation)
    objectOf(Target).IsKept = true;
  if (IsConst)
    return;
  if (Size)
    Heap.Escape.markEscaped(Operand);
  else
    Heap.Escape.expose(Operand);
  // A pointer into an array reaches the elements before it too.
  Value Start = Operand;
  if (!Size) {
    Start.Offset = 0;
    Start.Index = nullptr;
  }
  Heap.overwrite(Start, Size);
}

void invalidate(Engine &Eng, const Invocation &Call) {
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
      Method && Method->isImplicitObjectMemberFunction()) {
    QualType Type = Method->getFunctionObjectParameterType();
    // A const method may still change mutable members.
    if (Method->getParent()->hasMutableFields())
      Type.removeLocalConst();
    invalidate(Eng, Call.Object.Is, Eng.AST.getLValueReferenceType(Type));
  } else {
    invalidate(Eng, Call.Object.Is, QualType());
  }
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position)
    invalidate(Eng, Call.argument(Position), Call.typeAt(Position));
}

void readFromOutside(Engine &Eng, const Invocation &Call, size_t Position) {
  QualType Type = Call.typeAt(Position)->getPointeeType();
  Value Place = Call.argument(Position);
  if (Type.isNull() || !Type->isIntegerType() || Type->isCharType())
    return invalidate(Eng, Place, Call.typeAt(Position));
  Eng.Typed.store(Place, Type, Eng.Typed.conjure(Type, Origin::Outside));
}

static bool isLiteral(const Invocation::Operand &Given) {
  return Given.Expr &&
         isa<IntegerLiteral, FloatingLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, CXXDefaultArgExpr>(
             Given.Expr->IgnoreParenCasts());
}

Origin originOfResult(const Engine &Eng, const Invocation &Call) {
  if (Call.expr() && api::isStatus(Call.expr()->getType()))
    return Origin::Status;
  if (Eng.frame().OnDevice)
    return Origin::Data;
  return Call.Object.Expr || !llvm::all_of(Call.Arguments, isLiteral)
             ? Origin::Derived
             : Origin::Unseen;
}

} // namespace cuda_tidy
