#include "checks/ir/PathCondition.h"

namespace cuda_tidy {
namespace {

/// What a path adds to the tail that it shares with another.
struct Suffix {
  Suffix(PathCondition Path, PathCondition Tail) {
    for (const BranchCondition &Each : branches(Path, Tail)) {
      if (Each.Is != BranchCondition::Implied || !First)
        First = &Each;
      Share *= Each.Share;
      Asserts |= Each.Is == BranchCondition::Assertion;
    }
  }
  const BranchCondition *First = nullptr;
  double Share = 1;
  bool Asserts = false;
};

} // namespace

PathCondition commonTail(PathCondition A, PathCondition B) {
  while (A != B) {
    PathCondition &Longer = lengthOf(A) >= lengthOf(B) ? A : B;
    Longer = Longer->Before;
  }
  return A;
}

const Term *conjunction(Terms &Numbers, PathCondition Path,
                        PathCondition Since) {
  const Term *All = nullptr;
  for (const BranchCondition &Each : branches(Path, Since))
    if (Each.Is != BranchCondition::Implied)
      All = Numbers.both(Each.Condition, All);
  return All;
}

PathCondition Paths::extend(PathCondition Path, BranchCondition Added) {
  Added.Before = Path;
  Added.Length = lengthOf(Path) + 1;
  return new (Storage) BranchCondition(Added);
}

Paths::Meeting Paths::join(PathCondition A, PathCondition B) {
  PathCondition Tail = commonTail(A, B);
  Suffix Mine(A, Tail), Theirs(B, Tail);
  if (!Mine.First || !Theirs.First)
    return {Tail, Numbers.symbol(Origin::Widened, Bool)};
  bool AreSides = Mine.First->Fork && Mine.First->Fork == Theirs.First->Fork;
  const Term *Guard =
      AreSides ? Mine.First->Condition : conjunction(Numbers, A, Tail);
  if (!Guard)
    Guard = Numbers.symbol(Origin::Widened, Bool);

  double Share = Mine.Share + Theirs.Share;
  bool HaveAllMet = Share >= 1;
  if (HaveAllMet && !Mine.Asserts && !Theirs.Asserts)
    return {Tail, Guard};
  BranchCondition Either;
  Either.Is = HaveAllMet ? BranchCondition::Assertion : BranchCondition::Choice;
  Either.Condition = Numbers.either(conjunction(Numbers, A, Tail),
                                    conjunction(Numbers, B, Tail));
  Either.In = Mine.First->In;
  Either.At = Mine.First->At;
  Either.Share = std::min(Share, 1.0);
  return {Either.Condition ? extend(Tail, Either) : Tail, Guard};
}

} // namespace cuda_tidy
