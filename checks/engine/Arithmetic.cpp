#include "checks/engine/Engine.h"
#include "checks/engine/Reals.h"
#include "checks/ir/Polynomial.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {

const Term *Arithmetic::termOf(const Value &Scalar) {
  if (Scalar.Is == Value::Number)
    return Scalar.Amount;
  if (Scalar.Is == Value::Null && Scalar.Offset == 0)
    return Numbers.constant(0);
  if (!Scalar.Target)
    return Numbers.symbol(Origin::Stored);
  Object &Target = objectOf(*Scalar.Target);
  // Allocations are taken to succeed.
  Interval Range{Target.Is != Region::Input ? 1 : 0, INT64_MAX};
  const Term *Address = Target.Address;
  if (!Scalar.IsExact || Scalar.Index || Scalar.Offset)
    Address = Numbers.symbol(Origin::Address, Int64, Range);
  else if (!Address)
    Address = Target.Address = Numbers.symbol(
        Target.IsPresumed ? Origin::Address : Target.AddressFrom, Int64, Range);
  return Scalar.IfSet
             ? Numbers.select(Scalar.IfSet, Address, Numbers.constant(0))
             : Address;
}

const Term *Arithmetic::conditionOf(const Expr *Test) {
  // Only the outermost of nested logical operators is an element of the CFG.
  const auto *Logical = dyn_cast<BinaryOperator>(unwrap(Test));
  if (!Logical || !Logical->isLogicalOp()) {
    const Term *Tested = termOf(Eng.valueOf(Test));
    return Tested->isFloating()
               ? reals::compute(Numbers, BO_NE, *Tested, *Numbers.real(0))
               : Tested;
  }
  const Term *Left = conditionOf(Logical->getLHS());
  bool Decisive = Logical->getOpcode() == BO_LOr;
  if (Heap.Now.Assumed.truth(*Left) == Decisive)
    return Numbers.constant(Decisive);
  return Numbers.binary(Logical->getOpcode(), Left,
                        conditionOf(Logical->getRHS()));
}

Value Arithmetic::advance(Value Pointer, const Value &Count, int64_t Size) {
  const Term *Amount = Numbers.cast(termOf(Count), Int64);
  if (Size && Amount->Known) {
    std::optional<int64_t> Bytes = fold(BO_Mul, *Amount->Known, Size);
    return Bytes ? displaced(Pointer, *Bytes) : Value();
  }
  Pointer = displaced(Pointer, 0);
  if (!Pointer.Target && !Pointer.Depends)
    return Pointer;
  const Term *Bytes =
      Size ? Numbers.binary(BO_Mul, Amount, Numbers.constant(Size))
           : Numbers.symbol(Origin::Widened);
  Pointer.Index =
      Pointer.Index ? Numbers.binary(BO_Add, Pointer.Index, Bytes) : Bytes;
  // Arithmetic on bytes usually steps over whole elements of another type.
  Wide Step = Size == 1 ? Polynomial(*Amount).commonFactor() : Size;
  Pointer.Stride = Step > 0 && Step <= UINT32_MAX
                       ? std::gcd<uint32_t>(Pointer.Stride, uint32_t(Step))
                       : 1;
  return Pointer;
}

Value Arithmetic::compare(BinaryOperatorKind Operator, const Value &Left,
                          const Value &Right, QualType Type) {
  if (Type->isFloatingType())
    return number(
        reals::compute(Numbers, Operator, *termOf(Left), *termOf(Right)));
  if (Left.region() && Right.region() && !Left.IfSet && !Right.IfSet) {
    if (Left.Target == Right.Target)
      return number(Numbers.binary(Operator, offsetOf(Numbers, Left),
                                   offsetOf(Numbers, Right)));
    if (BinaryOperator::isEqualityOp(Operator) &&
        Left.Target->Is != Region::Input && Right.Target->Is != Region::Input)
      return number(Numbers.constant(Operator == BO_NE));
  }
  return number(Numbers.binary(Operator, termOf(Left), termOf(Right)));
}

Value Arithmetic::compute(BinaryOperatorKind Operator, const Value &Left,
                          QualType LeftType, const Value &Right,
                          QualType RightType) {
  if (BinaryOperator::isComparisonOp(Operator) && Operator != BO_Cmp)
    return compare(Operator, Left, Right, LeftType);
  if (LeftType->isFloatingType() || RightType->isFloatingType()) {
    const Term *Result =
        reals::compute(Numbers, Operator, *termOf(Left), *termOf(Right));
    return convert(number(Result), AST.DoubleTy, LeftType);
  }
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
  if (!LeftPoints && !RightPoints) {
    std::optional<IntType> Type = intTypeOf(AST, LeftType);
    return number(
        Type ? Numbers.binary(Operator, termOf(Left), termOf(Right), *Type)
             : Numbers.symbol(Origin::Data));
  }
  if (Operator == BO_Add && LeftPoints != RightPoints)
    return LeftPoints ? advance(Left, Right, Step(LeftType))
                      : advance(Right, Left, Step(RightType));
  if (Operator == BO_Sub && !RightPoints)
    return advance(Left,
                   number(Numbers.binary(BO_Sub, Numbers.constant(0),
                                         Numbers.cast(termOf(Right), Int64))),
                   Step(LeftType));
  if (Operator == BO_Sub && Left.region() && Left.region() == Right.region() &&
      Step(LeftType) > 0)
    return number(Numbers.binary(BO_Div,
                                 Numbers.binary(BO_Sub, offsetOf(Numbers, Left),
                                                offsetOf(Numbers, Right)),
                                 Numbers.constant(Step(LeftType))));
  // Clearing the low bits aligns it.
  if (Operator == BO_And && Left.Target && Right.known().value_or(0) < 0)
    return advance(Left, number(Numbers.symbol(Origin::Address)), 1);
  if (!LeftType->isPointerType() && Operator != BO_Rem) {
    Heap.Escape.expose(Left);
    Heap.Escape.expose(Right);
  }
  return number(Numbers.symbol(Origin::Address));
}

Value Arithmetic::update(BinaryOperatorKind Operator, const Value &Left,
                         QualType LeftType, QualType ComputedIn,
                         const Value &Right, QualType RightType) {
  Value Result = compute(Operator, convert(Left, LeftType, ComputedIn),
                         ComputedIn, Right, RightType);
  return convert(Result, ComputedIn, LeftType);
}

Value Arithmetic::evaluateBinary(const BinaryOperator &Operation) {
  const Expr &Left = *Operation.getLHS(), &Right = *Operation.getRHS();
  BinaryOperatorKind Operator = Operation.getOpcode();
  if (Operation.isLogicalOp())
    return number(conditionOf(&Operation));
  Value First = Eng.valueOf(&Left), Result = Eng.valueOf(&Right);
  if (Operator == BO_Comma)
    return Result;
  if (Operation.isPtrMemOp() || Operator == BO_Cmp)
    return Eng.Exprs.evaluateUnknown(Operation);
  if (!Operation.isAssignmentOp()) {
    Result = compute(Operator, First, Left.getType(), Result, Right.getType());
    if (Operator == BO_Mul)
      Eng.Events.product(&Operation, Result.Amount);
    return Result;
  }
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&Operation))
    Result = update(BinaryOperator::getOpForCompoundAssignment(Operator),
                    Eng.Typed.load(First, Left.getType()), Left.getType(),
                    Compound->getComputationLHSType(), Result, Right.getType());
  Eng.Typed.assign(Left, Result, /*AlsoReads=*/Operator != BO_Assign);
  return Operation.isGLValue() ? First : Result;
}

Value Arithmetic::evaluateUnary(const UnaryOperator &Operation) {
  const Expr &Source = *Operation.getSubExpr();
  QualType Type = Source.getType();
  Value Operand = Eng.valueOf(&Source);
  if (Operation.isIncrementDecrementOp()) {
    QualType Promoted = AST.isPromotableIntegerType(Type)
                            ? AST.getPromotedIntegerType(Type)
                            : Type;
    QualType StepType = Type->isPointerType() ? AST.IntTy : Promoted;
    Value Old = Eng.Typed.load(Operand, Type);
    Value New = update(
        Operation.isIncrementOp() ? BO_Add : BO_Sub, Old, Type, Promoted,
        convert(number(Numbers.constant(1)), AST.IntTy, StepType), StepType);
    Eng.Typed.assign(Source, New, /*AlsoReads=*/true);
    return Operation.isGLValue() ? Operand : Operation.isPrefix() ? New : Old;
  }
  std::optional<IntType> Integer = intTypeOf(AST, Type);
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
    if (Operand.known() && Integer)
      return number(Numbers.constant(Integer->wrap(-Operand.Amount->Range.Lo)));
    return compute(BO_Sub,
                   convert(number(Numbers.constant(0)), AST.IntTy, Type), Type,
                   Operand, Type);
  case UO_Not:
    if (!Operand.Amount || !Integer)
      return Eng.Typed.conjureFor(&Operation, Origin::Address);
    if (Operand.known())
      return number(Numbers.constant(Integer->wrap(~Operand.Amount->Range.Lo)));
    return compute(BO_Sub, number(Numbers.constant(Integer->wrap(-1))), Type,
                   Operand, Type);
  default:
    return Eng.Exprs.evaluateUnknown(Operation);
  }
}

Value Arithmetic::convert(Value Operand, QualType From, QualType To) {
  std::optional<IntType> Integer = intTypeOf(AST, To);
  if (To->isFloatingType()) {
    if (!Operand.Amount || !To->isRealFloatingType())
      return number(Numbers.anyReal());
    if (!From->isFloatingType())
      Operand.Amount = reals::fromInteger(Numbers, *Operand.Amount);
    if (sizeOf(AST, To) < sizeOf(AST, AST.DoubleTy))
      Operand.Amount = reals::narrowed(Numbers, *Operand.Amount);
  } else if (To->isBooleanType()) {
    return compare(
        BO_NE, Operand,
        number(From->isFloatingType() ? Numbers.real(0) : Numbers.constant(0)),
        From);
  } else if (From->isFloatingType()) {
    Operand.Is = Value::Number;
    Operand.Amount = reals::toInteger(
        Numbers, *(Operand.Amount ? Operand.Amount : Numbers.anyReal()),
        Integer.value_or(Int64));
  } else if (Integer && Operand.Is == Value::Null) {
    return number(Numbers.constant(0));
  } else if (Integer && Operand.Amount) {
    Operand.Amount = Numbers.cast(Operand.Amount, *Integer);
  }
  return Operand;
}

Value Arithmetic::convert(const CastExpr &Cast, Value Operand) {
  switch (Cast.getCastKind()) {
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
  case CK_FloatingToBoolean:
  case CK_IntegralCast:
  case CK_FloatingCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return convert(Operand, Cast.getSubExpr()->getType(), Cast.getType());
  case CK_IntegralToPointer:
    return Operand.known() == 0 ? valueOfForm(Value::Null) : Operand;
  case CK_PointerToIntegral:
    if (!Operand.Target)
      return Eng.Typed.conjure(Cast.getType(), Origin::Address);
    objectOf(*Operand.Target).IsKept = true;
    objectOf(*Operand.Target).IsShared = true;
    return Operand;
  default:
    return Eng.Exprs.evaluateUnknown(Cast);
  }
}

} // namespace cuda_tidy
