// Operators and conversions on numbers and pointers.
#include "checks/engine/Engine.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {

const Term *Engine::offsetOf(const Value &Pointer) {
  const Term *Fixed = Numbers.constant(Pointer.Offset);
  return Pointer.Index ? Numbers.binary(BO_Add, Pointer.Index, Fixed) : Fixed;
}

const Term *Engine::termOf(const Value &Scalar) {
  if (Scalar.Is == Value::Number)
    return Scalar.Amount;
  if (Scalar.Is == Value::Null && Scalar.Offset == 0)
    return Numbers.constant(0);
  if (!Scalar.Target || Scalar.MayBeNull)
    return Numbers.symbol(/*Varies=*/Scalar.Target);
  Object &Target = objectOf(*Scalar.Target);
  // Allocations are taken to succeed.
  std::optional<int64_t> Least;
  if (Target.Is != Region::Input)
    Least = 1;
  if (!Scalar.IsExact || Scalar.Index || Scalar.Offset)
    return Numbers.symbol(/*Varies=*/true, Least);
  if (!Target.Address)
    Target.Address = Numbers.symbol(/*Varies=*/Target.IsPresumed, Least);
  return Target.Address;
}

const Term *Engine::conditionOf(const Expr *Test) {
  // Only the outermost of nested logical operators is an element of the CFG.
  const auto *Logical = dyn_cast<BinaryOperator>(unwrap(Test));
  if (!Logical || !Logical->isLogicalOp()) {
    const Term *Tested = termOf(valueOf(Test));
    return Tested == AnyReal ? Numbers.symbol(/*Varies=*/true) : Tested;
  }
  const Term *Left = conditionOf(Logical->getLHS());
  bool Decisive = Logical->getOpcode() == BO_LOr;
  if (Heap.Now.Assumed.truth(*Left) == Decisive)
    return Numbers.constant(Decisive);
  return Numbers.binary(Logical->getOpcode(), Left,
                        conditionOf(Logical->getRHS()));
}

/// A number that divides every value of the term.
static int64_t factorOf(const Term &Count) {
  if (Count.Known)
    return *Count.Known > 0 ? *Count.Known : 1;
  if (Count.Is == Term::Binary && Count.Operator == BO_Mul)
    return fold(BO_Mul, factorOf(*Count.Left), factorOf(*Count.Right))
        .value_or(1);
  return 1;
}

Value Engine::advance(Value Pointer, const Value &Count, int64_t Size) {
  const Term *Amount = termOf(Count);
  if (Size && Amount->Known) {
    std::optional<int64_t> Bytes = fold(BO_Mul, *Amount->Known, Size);
    return Bytes ? displaced(Pointer, *Bytes) : Value();
  }
  Pointer = displaced(Pointer, 0);
  if (!Pointer.Target)
    return Pointer;
  const Term *Bytes =
      Size ? Numbers.binary(BO_Mul, Amount, Numbers.constant(Size))
           : Numbers.symbol(/*Varies=*/true);
  Pointer.Index =
      Pointer.Index ? Numbers.binary(BO_Add, Pointer.Index, Bytes) : Bytes;
  // Arithmetic on bytes usually steps over whole elements of another type.
  int64_t Step = Size == 1 ? factorOf(*Amount) : Size;
  Pointer.Stride = Step > 0 && Step <= UINT32_MAX
                       ? std::gcd<uint32_t>(Pointer.Stride, Step)
                       : 1;
  return Pointer;
}

Value Engine::compare(BinaryOperatorKind Operator, const Value &Left,
                      const Value &Right, QualType Type) {
  if (Type->isFloatingType()) {
    const Term *A = termOf(Left), *B = termOf(Right);
    if (A->Is != Term::Real || B->Is != Term::Real)
      return number(Numbers.symbol(/*Varies=*/true));
    int Sign = (A->RealValue > B->RealValue) - (A->RealValue < B->RealValue);
    return number(
        Numbers.binary(Operator, Numbers.constant(Sign), Numbers.constant(0)));
  }
  if (Left.region() && Right.region() && !Left.MayBeNull && !Right.MayBeNull) {
    if (Left.Target == Right.Target)
      return number(Numbers.binary(Operator, offsetOf(Left), offsetOf(Right)));
    if (BinaryOperator::isEqualityOp(Operator) &&
        Left.Target->Is != Region::Input && Right.Target->Is != Region::Input)
      return number(Numbers.constant(Operator == BO_NE));
  }
  const Term *A = termOf(Left), *B = termOf(Right);
  // Terms are signed, and a huge unsigned value is negative in them.
  if (BinaryOperator::isRelationalOp(Operator) &&
      Type->isUnsignedIntegerType() &&
      (A->Known.value_or(0) < 0 || B->Known.value_or(0) < 0))
    return number(Numbers.symbol(/*Varies=*/true));
  return number(Numbers.binary(Operator, A, B));
}

Value Engine::compute(BinaryOperatorKind Operator, const Value &Left,
                      QualType LeftType, const Value &Right,
                      QualType RightType) {
  if (BinaryOperator::isComparisonOp(Operator) && Operator != BO_Cmp)
    return compare(Operator, Left, Right, LeftType);
  if (LeftType->isFloatingType() || RightType->isFloatingType())
    return number(AnyReal);
  // An integer can hold a pointer too, as CUdeviceptr does.
  auto Points = [](const Value &Operand, QualType Type) {
    return Type->isPointerType() || Operand.Target;
  };
  auto Step = [&](QualType Type) -> int64_t {
    return !Type->isPointerType() || Type->isVoidPointerType()
               ? 1
               : sizeOf(AST, Type->getPointeeType());
  };
  bool LeftPoints = Points(Left, LeftType),
       RightPoints = Points(Right, RightType);
  if (!LeftPoints && !RightPoints)
    return number(Numbers.binary(Operator, termOf(Left), termOf(Right)));
  if (Operator == BO_Add && LeftPoints != RightPoints)
    return LeftPoints ? advance(Left, Right, Step(LeftType))
                      : advance(Right, Left, Step(RightType));
  if (Operator == BO_Sub && !RightPoints)
    return advance(
        Left,
        number(Numbers.binary(BO_Sub, Numbers.constant(0), termOf(Right))),
        Step(LeftType));
  // Clearing the low bits aligns it.
  if (Operator == BO_And && Left.Target && Right.known().value_or(0) < 0)
    return advance(Left, number(Numbers.symbol(/*Varies=*/true)), 1);
  if (!LeftType->isPointerType() && Operator != BO_Rem) {
    Heap.expose(Left);
    Heap.expose(Right);
  }
  return number(Numbers.symbol(/*Varies=*/true));
}

Value Engine::evaluateBinary(const BinaryOperator &Operation) {
  const Expr &Left = *Operation.getLHS(), &Right = *Operation.getRHS();
  BinaryOperatorKind Operator = Operation.getOpcode();
  if (Operation.isLogicalOp())
    return number(conditionOf(&Operation));
  if (Operator == BO_Comma)
    return valueOf(&Right);
  if (Operation.isPtrMemOp() || Operator == BO_Cmp)
    return evaluateUnknown(Operation);
  if (!Operation.isAssignmentOp())
    return compute(Operator, valueOf(&Left), Left.getType(), valueOf(&Right),
                   Right.getType());
  Value Result = valueOf(&Right);
  if (Operator != BO_Assign)
    Result = compute(BinaryOperator::getOpForCompoundAssignment(Operator),
                     load(valueOf(&Left), Left.getType()), Left.getType(),
                     Result, Right.getType());
  assign(Left, Result, /*AlsoReads=*/Operator != BO_Assign);
  return Operation.isGLValue() ? valueOf(&Left) : Result;
}

Value Engine::evaluateUnary(const UnaryOperator &Operation) {
  const Expr &Source = *Operation.getSubExpr();
  QualType Type = Source.getType();
  Value Operand = valueOf(&Source);
  if (Operation.isIncrementDecrementOp()) {
    Value Old = load(Operand, Type);
    Value New = compute(Operation.isIncrementOp() ? BO_Add : BO_Sub, Old, Type,
                        number(Numbers.constant(1)), AST.IntTy);
    assign(Source, New, /*AlsoReads=*/true);
    return Operation.isGLValue() ? Operand : Operation.isPrefix() ? New : Old;
  }
  switch (Operation.getOpcode()) {
  case UO_AddrOf:
    Operand.AddressOf = &Operation;
    return Operand;
  case UO_Deref:
    return displaced(Operand, 0);
  case UO_Plus:
  case UO_Extension:
    return Operand;
  case UO_LNot:
    return number(Numbers.negation(conditionOf(&Source)));
  case UO_Minus:
    if (Operand.Amount && Operand.Amount->Is == Term::Real)
      return number(Numbers.real(-Operand.Amount->RealValue,
                                 /*Truncated=*/!Type->isFloatingType()));
    if (Operand.known() > INT64_MIN)
      return number(Numbers.constant(-*Operand.known()));
    return compute(BO_Sub, number(Numbers.constant(0)), Type, Operand, Type);
  case UO_Not:
    if (Operand.known())
      return number(Numbers.constant(~*Operand.known()));
    return conjureFor(&Operation, /*Varies=*/true);
  default:
    return evaluateUnknown(Operation);
  }
}

Value Engine::convert(const CastExpr &Cast, Value Operand) {
  QualType Type = Cast.getType();
  const Term *Amount = Operand.Amount;
  bool IsReal = Amount && Amount->Is == Term::Real;
  switch (Cast.getCastKind()) {
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return number(Numbers.binary(BO_NE, termOf(Operand), Numbers.constant(0)));
  case CK_IntegralCast:
    if (Operand.Is == Value::Null)
      return number(Numbers.constant(0));
    if (Operand.known() && AST.getIntWidth(Type) < 64) {
      llvm::APSInt Narrowed =
          llvm::APSInt::get(*Operand.known()).extOrTrunc(AST.getIntWidth(Type));
      Narrowed.setIsSigned(Type->isSignedIntegerOrEnumerationType());
      if (Narrowed.getExtValue() != *Operand.known())
        Operand.Amount = Numbers.constant(Narrowed.getExtValue());
    }
    return Operand;
  case CK_IntegralToPointer:
    return Operand.known() == 0 ? valueOfForm(Value::Null) : Operand;
  case CK_PointerToIntegral:
    if (!Operand.Target)
      return conjure(Type, /*Varies=*/true);
    objectOf(*Operand.Target).IsKept = true;
    return Operand;
  case CK_FloatingCast:
    return IsReal ? Operand : number(AnyReal);
  case CK_IntegralToFloating:
    Operand.Amount = Operand.known() ? Numbers.real(*Operand.known()) : AnyReal;
    return Operand.Is == Value::Number ? Operand : number(AnyReal);
  case CK_FloatingToIntegral:
    if (!IsReal)
      return conjure(Type, /*Varies=*/true);
    Operand.Amount = Numbers.real(Amount->RealValue, /*Truncated=*/true);
    return Operand;
  default:
    return evaluateUnknown(Cast);
  }
}

} // namespace cuda_tidy
