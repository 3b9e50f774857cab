#include "checks/engine/Conditions.h"

using namespace clang;

namespace cuda_tidy {

const Turn *commonTurn(const Turn *A, const Turn *B) {
  while (A != B) {
    if (!A || !B)
      return nullptr;
    const Turn *&Longer = A->Length >= B->Length ? A : B;
    Longer = Longer->Before;
  }
  return A;
}

static bool isComparison(const Term &Condition, BinaryOperatorKind Operator) {
  return Condition.Is == Term::Binary && Condition.Operator == Operator;
}

bool isSwitch(const Term &Condition) {
  if (isComparison(Condition, BO_EQ) && Condition.Right->Known == 0)
    return isSwitch(*Condition.Left);
  // A comparison with -1 or 0 is how a device number selects the CPU.
  if (isComparison(Condition, BO_LT))
    return !Condition.Varies &&
           (Condition.Right->Known == 0 || Condition.Left->Known == -1);
  return !Condition.Varies;
}

Assumptions::Knowledge Assumptions::of(const Term &Number) const {
  // Numbers of terms can exceed the map's keys, so the entry names its term.
  Knowledge Found = Known.get(Number.Id);
  return Found.About == &Number ? Found
                                : Knowledge{&Number, {}, false, nullptr};
}

std::optional<int64_t> Assumptions::compare(const Term &Comparison) const {
  const Term &Left = *Comparison.Left, &Right = *Comparison.Right;
  if (Comparison.Operator == BO_LAnd || Comparison.Operator == BO_LOr) {
    bool Decisive = Comparison.Operator == BO_LOr;
    std::optional<bool> First = truth(Left), Second = truth(Right);
    if (First == Decisive || Second == Decisive)
      return Decisive;
    return First && Second ? std::optional<int64_t>(!Decisive) : std::nullopt;
  }
  std::optional<int64_t> A = valueOf(Left), B = valueOf(Right);
  if (A && B)
    return fold(Comparison.Operator, *A, *B);
  if (Comparison.Operator == BO_EQ && B &&
      (Left.Minimum > B || (B == 0 && of(Left).IsNonZero)))
    return 0;
  if (Comparison.Operator == BO_LT && B && Left.Minimum >= B)
    return 0;
  if (Comparison.Operator == BO_LT && A && Right.Minimum > A)
    return 1;
  return std::nullopt;
}

std::optional<int64_t> Assumptions::valueOf(const Term &Number) const {
  if (Number.Known)
    return Number.Known;
  if (std::optional<int64_t> Fixed = of(Number).Equals)
    return Fixed;
  return Number.Is == Term::Binary ? compare(Number) : std::nullopt;
}

std::optional<bool> Assumptions::truth(const Term &Condition) const {
  if (std::optional<int64_t> Fixed = valueOf(Condition))
    return *Fixed != 0;
  if (of(Condition).IsNonZero || Condition.Minimum > 0)
    return true;
  return std::nullopt;
}

void Assumptions::assume(const Term &Condition, bool Holds) {
  if (Condition.Known)
    return;
  Knowledge Learnt = of(Condition);
  Learnt.IsNonZero = Holds;
  if (!Holds)
    Learnt.Equals = 0;
  Known.set(Condition.Id, Learnt);
  if (Condition.Is != Term::Binary)
    return;

  const Term &Left = *Condition.Left, &Right = *Condition.Right;
  if (Condition.Operator == BO_EQ && Right.Known == 0) {
    assume(Left, !Holds);
  } else if (Condition.Operator == (Holds ? BO_LAnd : BO_LOr)) {
    assume(Left, Holds);
    assume(Right, Holds);
  } else if (Holds && !Left.Known) {
    Knowledge Operand = of(Left);
    if (Condition.Operator == BO_EQ && Right.Known)
      Operand.Equals = Right.Known;
    else if (Condition.Operator == BO_LT)
      Operand.Below = &Right;
    Known.set(Left.Id, Operand);
  }
}

void Assumptions::join(const Assumptions &Other) {
  Known.merge(Other.Known,
              [](const Knowledge &, const Knowledge &) { return Knowledge(); });
}

} // namespace cuda_tidy
