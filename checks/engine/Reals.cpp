#include "checks/engine/Reals.h"
#include "clang/AST/Expr.h"
#include <cmath>

using namespace clang;

namespace cuda_tidy::reals {
namespace {

struct Quotient {
  const Term *Above, *Below;
};

std::optional<Quotient> quotientOf(Terms &Numbers, const Term &Real) {
  if (Real.Is == Term::Ratio)
    return Quotient{Real.Left, Real.Right};
  if (Real.Is != Term::Real || !(std::abs(Real.RealValue) < 0x1p40))
    return std::nullopt;
  constexpr int64_t Finest = 1024;
  for (int64_t Below = 1; Below <= Finest; Below *= 2)
    if (double Above = Real.RealValue * Below; Above == std::trunc(Above))
      return Quotient{Numbers.constant(static_cast<int64_t>(Above)),
                      Numbers.constant(Below)};
  return std::nullopt;
}

const Term *times(Terms &Numbers, const Term *A, const Term *B) {
  return A->Known == 1 ? B : B->Known == 1 ? A : Numbers.binary(BO_Mul, A, B);
}

const Term *ofConstants(Terms &Numbers, BinaryOperatorKind Operator, double A,
                        double B) {
  if (BinaryOperator::isComparisonOp(Operator))
    return Numbers.binary(Operator, Numbers.constant((A > B) - (A < B)),
                          Numbers.constant(0));
  double Result = Operator == BO_Add   ? A + B
                  : Operator == BO_Sub ? A - B
                  : Operator == BO_Mul ? A * B
                                       : A / B;
  return std::isfinite(Result) ? Numbers.real(Result) : Numbers.anyReal();
}

} // namespace

const Term *fromInteger(Terms &Numbers, const Term &Integer) {
  return Integer.Known ? Numbers.real(static_cast<double>(Integer.Range.Lo))
                       : Numbers.ratio(&Integer, Numbers.constant(1));
}

const Term *toInteger(Terms &Numbers, const Term &Real, IntType To) {
  if (Real.Is == Term::Real)
    return Numbers.cast(Numbers.real(Real.RealValue, /*Truncated=*/true), To);
  if (Real.Is != Term::Ratio)
    return Numbers.symbol(Origin::Data, To);
  return Numbers.cast(Real.Right->Known == 1
                          ? Real.Left
                          : Numbers.binary(BO_Div, Real.Left, Real.Right),
                      To);
}

const Term *narrowed(Terms &Numbers, const Term &Real) {
  return Real.Is == Term::Real && std::abs(Real.RealValue) < 0x1p127
             ? Numbers.real(static_cast<float>(Real.RealValue))
             : &Real;
}

const Term *compute(Terms &Numbers, BinaryOperatorKind Operator,
                    const Term &Left, const Term &Right) {
  if (Left.Is == Term::Real && Right.Is == Term::Real)
    return ofConstants(Numbers, Operator, Left.RealValue, Right.RealValue);
  bool Compares = BinaryOperator::isComparisonOp(Operator);
  std::optional<Quotient> A = quotientOf(Numbers, Left),
                          B = quotientOf(Numbers, Right);
  if (!A || !B)
    return Compares ? Numbers.symbol(Origin::Data, Bool) : Numbers.anyReal();
  auto Times = [&](const Term *X, const Term *Y) {
    return times(Numbers, X, Y);
  };
  if (Operator == BO_Mul)
    return Numbers.ratio(Times(A->Above, B->Above), Times(A->Below, B->Below));
  const Term *First = Times(A->Above, B->Below);
  const Term *Second = Times(B->Above, A->Below);
  if (Operator == BO_Div)
    return Numbers.ratio(First, Second);
  const Term *Result = Numbers.binary(Operator, First, Second);
  return Compares ? Result : Numbers.ratio(Result, Times(A->Below, B->Below));
}

const Term *rounded(Terms &Numbers, const Term &Real, bool Up) {
  if (Real.Is == Term::Real)
    return Numbers.real(Up ? std::ceil(Real.RealValue)
                           : std::floor(Real.RealValue));
  if (Real.Is != Term::Ratio || Real.Right->Known == 1)
    return Real.Is == Term::Ratio ? &Real : Numbers.anyReal();
  // Division truncates, which rounds the wrong way on one side of zero.
  const Term *Slack = Numbers.binary(BO_Sub, Real.Right, Numbers.constant(1));
  const Term *Moved = Numbers.binary(Up ? BO_Add : BO_Sub, Real.Left, Slack);
  const Term *IsNegative =
      Numbers.binary(BO_LT, Real.Left, Numbers.constant(0));
  const Term *Above = Up ? Numbers.select(IsNegative, Real.Left, Moved)
                         : Numbers.select(IsNegative, Moved, Real.Left);
  return Numbers.ratio(Numbers.binary(BO_Div, Above, Real.Right),
                       Numbers.constant(1));
}

} // namespace cuda_tidy::reals
