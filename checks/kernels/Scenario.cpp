#include "checks/kernels/Scenario.h"

namespace cuda_tidy {

const Term *Scenario::apply(const Term *Number) {
  if (const Term *Done = Replaced.lookup(Number))
    return Done;
  for (const Term *Symbol : Number->symbols())
    if (!isOpen(*Symbol) && !Replaced.contains(Symbol))
      Replaced[Symbol] = Numbers.constant(valueOf(*Symbol));
  return Numbers.substitute(Number, Replaced);
}

Interval Scenario::rangeOf(const Term *Number, PathCondition Path) {
  Number = apply(Number);
  if (Number->Known)
    return Number->Range;
  llvm::SmallVector<PathCondition> New;
  for (; Path && !AlongPath.contains(Path); Path = Path->Before)
    New.push_back(Path);
  Ranges Known = AlongPath.lookup(Path);
  for (PathCondition Taken : llvm::reverse(New)) {
    // A condition that these values fail may be on a flag, which is no size.
    if (Taken->Condition &&
        Taken->Condition->has(Origin::Thread | Origin::Round))
      if (Ranges Narrowed = Known; Narrowed.assume(*apply(Taken->Condition)))
        Known = Narrowed;
    AlongPath[Taken] = Known;
  }
  return Known.of(*Number);
}

} // namespace cuda_tidy
