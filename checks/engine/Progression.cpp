#include "checks/engine/Widening.h"
#include "checks/ir/Polynomial.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// By how many bits New is Old shifted: to the left, or with a minus sign to
/// the right. Zero if it is neither.
int64_t shiftBetween(const Term &Old, const Term &New) {
  const Term &Operation = New.bare();
  if (Operation.Is != Term::Binary)
    return 0;
  const Term *Left = Operation.Left, *Right = Operation.Right;
  if (Operation.is(BO_Mul) && &Right->bare() == &Old.bare())
    std::swap(Left, Right);
  int64_t By = Right->Known.value_or(0);
  if (&Left->bare() != &Old.bare() || By <= 0)
    return 0;
  if (Operation.is(BO_Shl) || Operation.is(BO_Shr))
    return Operation.is(BO_Shl) ? By : -By;
  if (!llvm::isPowerOf2_64(By))
    return 0;
  int64_t Bits = llvm::Log2_64(By);
  return Operation.is(BO_Mul) ? Bits : Operation.is(BO_Div) ? -Bits : 0;
}

} // namespace

Progression Progression::guess(Terms &Numbers, const Term &First,
                               const Term &Second, IntType Type,
                               const Term &Rounds, unsigned NewFrom) {
  if (First.isFloating() || Second.isFloating())
    return {Unknown, nullptr, nullptr, Numbers.anyReal()};
  if (Type.Bits < Int32.Bits)
    return Second.Known ? staying(Second) : unknown(Numbers, Type);

  if (int64_t Shift = shiftBetween(First, Second);
      Shift > 0 || (Shift < 0 && First.Range.Lo >= 0)) {
    const Term *Step = Numbers.constant(std::abs(Shift));
    return {Shift > 0 ? Doubles : Halves, Step, &Second,
            Numbers.binary(Shift > 0 ? BO_Shl : BO_Shr, &First,
                           Numbers.binary(BO_Mul, &Rounds, Step), Type)};
  }

  const Term *Step = (Polynomial(Second) - Polynomial(First)).toTerm(Numbers);
  bool IsPerRound = Step->any([&](const Term &Part) {
    return Part.Is == Term::Symbol && Part.Id >= NewFrom &&
           !Part.hasOnly(Origin::Global | Origin::Stored);
  });
  if (IsPerRound) {
    // A sum of what is not negative stays so.
    Interval Range = Type.range();
    if (Type.IsSigned && Second.Range.Lo >= 0 && Step->Range.Lo >= 0)
      Range.Lo = std::min<Wide>(Second.Range.Lo, 1);
    return {Unknown, nullptr, &Second,
            Numbers.symbol(Origin::Widened, Type, Range)};
  }
  if (Step->Known == 0)
    return staying(Second);
  bool Falls = Step->Range.Hi < 0;
  const Term *Size = Numbers.cast(
      Falls ? Numbers.binary(BO_Sub, Numbers.constant(0), Step) : Step, Type);
  const Term *Sum =
      Size->Known == 1 ? &Rounds : Numbers.binary(BO_Mul, &Rounds, Size, Type);
  return {Adds, Step, &Second,
          Numbers.binary(Falls ? BO_Sub : BO_Add, &First, Sum, Type)};
}

bool Progression::covers(const Term &End) const {
  if (End.isFloating() || Later->isFloating())
    return Later->Is == Term::AnyReal;
  switch (Is) {
  case Adds:
    return Polynomial(End) - Polynomial(*Later) == Polynomial(*Step);
  case Doubles:
  case Halves:
    return shiftBetween(*Later, End) ==
           (Is == Doubles ? *Step->Known : -*Step->Known);
  case Stays:
    return &End == Later || (End.Known && End.Range == Later->Range);
  case Unknown:
    break;
  }
  return Later->Range.contains(Later->Type.wrap(End.Range));
}

Progression Progression::weakened(Terms &Numbers, const Term &End,
                                  IntType Type) const {
  if (End.isFloating() || Later->isFloating())
    return {Unknown, nullptr, nullptr, Numbers.anyReal()};
  // Every round sets it to the same, as one does a flag.
  if (Is != Stays && Second && staying(*Second).covers(End))
    return staying(*Second);
  return unknown(Numbers, Type);
}

} // namespace cuda_tidy
