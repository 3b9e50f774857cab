#include "checks/kernels/Scenario.h"

namespace cuda_tidy {

Ranges
PathRanges::along(PathCondition Path,
                  llvm::function_ref<void(Ranges &, const Term &)> Assume) {
  llvm::SmallVector<PathCondition> New;
  for (; Path && !AtEnds.contains(Path); Path = Path->Before)
    New.push_back(Path);
  Ranges Known = AtEnds.lookup(Path);
  for (PathCondition Taken : llvm::reverse(New)) {
    if (Taken->Condition)
      Assume(Known, *Taken->Condition);
    AtEnds[Taken] = Known;
  }
  return Known;
}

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
  // A condition that these values fail may be on a flag, which is no size.
  auto Assume = [&](Ranges &Known, const Term &Condition) {
    if (Condition.has(Origin::Thread | Origin::Round))
      if (Ranges Narrowed = Known; Narrowed.assume(*apply(&Condition)))
        Known = Narrowed;
  };
  return OnPaths.along(Path, Assume).of(*Number);
}

} // namespace cuda_tidy
