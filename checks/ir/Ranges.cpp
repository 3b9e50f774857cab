#include "checks/ir/Ranges.h"

using namespace clang;

namespace cuda_tidy {

static uint64_t newStamp() {
  static thread_local uint64_t Last = 0;
  return ++Last;
}

Ranges::Fact Ranges::factOf(const Term &Number) const {
  if (Number.FactKey)
    if (const Fact &Found = Facts.get(Number.FactKey); Found.About)
      return Found;
  return {&Number, nullptr, Number.Range};
}

/// Few terms ever have a fact, so keys of their own keep the map small.
void Ranges::learn(const Fact &Learnt) {
  static thread_local unsigned LastKey = 0;
  unsigned &Key = Learnt.About->FactKey;
  while (!Key)
    Key = ++LastKey;
  Facts.set(Key, Learnt);
  // Narrowing goes from a term down to its operands.
  if (Learnt.About->Id > ChangedFrom)
    EarlierStamp = Stamp;
  ChangedFrom = Learnt.About->Id;
  Stamp = newStamp();
}

Interval Ranges::fromOperands(const Term &Number) const {
  switch (Number.Is) {
  case Term::Binary: {
    if (Number.is(BO_EQ) && Number.Right->Known == 0 &&
        factOf(*Number.Left).IsNonZero)
      return {0, 0};
    Interval Left = of(*Number.Left), Right = of(*Number.Right);
    return Left == Number.Left->Range && Right == Number.Right->Range
               ? Number.Range
               : compute(Number.Operator, Left, Right, Number.Type);
  }
  case Term::Cast:
    return Number.Type.wrap(of(*Number.Left));
  case Term::Select:
    if (std::optional<bool> Holds = truth(*Number.Condition))
      return of(*(*Holds ? Number.Left : Number.Right));
    return rangeOfSelect(Number, of(*Number.Left), of(*Number.Right));
  default:
    return Number.Range;
  }
}

Interval Ranges::of(const Term &Number) const {
  uint64_t Under = Number.Id < ChangedFrom ? EarlierStamp : Stamp;
  if (Number.Known || !Under)
    return Number.Range;
  if (!Number.Left)
    return factOf(Number).Within;
  // Terms share their parts, and each side of a branch asks about them again.
  struct Answer {
    const Term *About;
    uint64_t Under;
    Interval Is;
  };
  static thread_local std::array<Answer, 1024> Recent;
  Answer &Slot = Recent[Number.Id % Recent.size()];
  if (Slot.About != &Number || Slot.Under != Under)
    Slot = {&Number, Under, derive(Number)};
  return Slot.Is;
}

Interval Ranges::derive(const Term &Number) const {
  Interval Stated = factOf(Number).Within;
  if (Stated.isSingle())
    return Stated;
  Interval Both = Stated.meet(fromOperands(Number));
  return Both.isEmpty() ? Stated : Both;
}

std::optional<bool> Ranges::truth(const Term &Condition) const {
  return factOf(Condition).IsNonZero ? true : of(Condition).truth();
}

bool Ranges::exclude(const Term &Number, Wide Value) {
  Interval Rest = of(Number);
  if (Rest.Lo == Value || Rest.Hi == Value)
    return narrow(Number, {Rest.Lo + (Rest.Lo == Value ? 1 : 0),
                           Rest.Hi - (Rest.Hi == Value ? 1 : 0)});
  if (Value == 0 && Rest.contains(0)) {
    Fact Learnt = factOf(Number);
    Learnt.IsNonZero = true;
    learn(Learnt);
  }
  return true;
}

bool Ranges::assumeComparison(const Term &Comparison, bool Holds) {
  const Term &Left = *Comparison.Left, &Right = *Comparison.Right;
  Interval A = of(Left), B = of(Right);
  if (Comparison.Operator == BO_EQ) {
    if (Holds)
      return narrow(Left, B) && narrow(Right, A);
    return B.isSingle() ? exclude(Left, B.Lo)
                        : !A.isSingle() || exclude(Right, A.Lo);
  }
  if (!Holds)
    return narrow(Left, {B.Lo, A.Hi}) && narrow(Right, {B.Lo, A.Hi});
  return narrow(Left, {A.Lo, B.Hi - 1}) && narrow(Right, {A.Lo + 1, B.Hi});
}

bool Ranges::narrowOperands(const Term &Number, const Interval &To) {
  if (!Number.Left || Number.isFloating())
    return true;
  const Term &Left = *Number.Left;
  if (Number.Is == Term::Cast) {
    Interval Source = of(Left);
    // Of a wider type, only the part that keeps its value can be small.
    bool Keeps =
        Number.Type.range().contains(Source) ||
        (To.Lo >= 0 && To.Hi - Source.Lo < Wide{1} << Number.Type.Bits &&
         Source.Hi < Wide{1} << Number.Type.Bits);
    return !Keeps || narrow(Left, To);
  }
  const Term &Right = *Number.Right;
  if (Number.Is == Term::Select) {
    std::optional<bool> Holds = truth(*Number.Condition);
    if (!Holds && of(Left).meet(To).isEmpty())
      Holds = false;
    else if (!Holds && of(Right).meet(To).isEmpty())
      Holds = true;
    return !Holds || (assume(*Number.Condition, *Holds) &&
                      narrow(*Holds ? Left : Right, To));
  }
  bool Holds = To.Lo != 0;
  switch (Number.Operator) {
  case BO_EQ:
  case BO_LT:
    return assumeComparison(Number, Holds);
  case BO_LAnd:
  case BO_LOr:
    if (Holds == (Number.Operator == BO_LAnd))
      return assume(Left, Holds) && assume(Right, Holds);
    if (truth(Left) == !Holds)
      return assume(Right, Holds);
    return truth(Right) != !Holds || assume(Left, Holds);
  case BO_Add:
  case BO_Sub: {
    Interval A = of(Left), B = of(Right);
    if (!Number.Type.IsSigned &&
        !Number.Type.range().contains(computeUnbounded(Number.Operator, A, B)))
      return true;
    bool Adds = Number.Operator == BO_Add;
    return narrow(Left, computeUnbounded(Adds ? BO_Sub : BO_Add, To, B)) &&
           narrow(Right, Adds ? computeUnbounded(BO_Sub, To, A)
                              : computeUnbounded(BO_Sub, A, To));
  }
  default:
    return true;
  }
}

bool Ranges::narrow(const Term &Number, Interval To) {
  Interval Old = of(Number);
  To = To.meet(Old);
  Fact Learnt = factOf(Number);
  if (To.isEmpty() || (Learnt.IsNonZero && To == Interval{0, 0}))
    return false;
  if (To == Old)
    return true;
  Learnt.Within = To;
  learn(Learnt);
  return narrowOperands(Number, To);
}

bool Ranges::assume(const Term &Condition, bool Holds) {
  if (Holds && Condition.is(BO_LT) && !Condition.Left->Known) {
    Fact Learnt = factOf(Condition.Left->bare());
    Learnt.Below = &Condition.Right->bare();
    learn(Learnt);
  } else if (!Holds && Condition.is(BO_EQ) && Condition.Right->Known == 0 &&
             Condition.Left->is(BO_LT)) {
    return assume(*Condition.Left);
  }
  return Holds ? exclude(Condition, 0) : narrow(Condition, {0, 0});
}

void Ranges::join(const Ranges &Other) {
  if (Stamp == Other.Stamp)
    return;
  Stamp = newStamp();
  ChangedFrom = 0;
  Facts.merge(Other.Facts, [](const Fact &A, const Fact &B) {
    if (A.About != B.About)
      return Fact();
    return Fact{A.About, A.Below == B.Below ? A.Below : nullptr,
                A.Within.hull(B.Within), A.IsNonZero && B.IsNonZero};
  });
}

} // namespace cuda_tidy
