// The domain of ranges: the interval of each term, given some conditions.
#pragma once

#include "checks/ir/SharedMap.h"
#include "checks/ir/Term.h"

namespace cuda_tidy {

class Ranges {
public:
  Interval of(const Term &Number) const;
  std::optional<bool> truth(const Term &Condition) const;
  /// A term that a condition has put the number below, or null.
  const Term *bound(const Term &Number) const {
    return factOf(Number.bare()).Below;
  }

  /// Returns false if that contradicts what is known.
  bool assume(const Term &Condition, bool Holds = true);
  bool narrow(const Term &Number, Interval To);
  /// False if later conditions have ruled out one that was assumed.
  bool isConsistent(const Term &Assumed) const {
    return !Assumed.any([&](const Term &Part) {
      return Part.Left &&
             factOf(Part).Within.meet(fromOperands(Part)).isEmpty();
    });
  }
  /// Keeps what both know.
  void join(const Ranges &Other);

private:
  struct Fact {
    const Term *About = nullptr;
    const Term *Below = nullptr;
    Interval Within;
    bool IsNonZero = false;

    bool operator==(const Fact &Other) const {
      return About == Other.About && Below == Other.Below &&
             Within == Other.Within && IsNonZero == Other.IsNonZero;
    }
  };
  Fact factOf(const Term &Number) const;
  void learn(const Fact &Learnt);
  Interval derive(const Term &Number) const;
  Interval fromOperands(const Term &Number) const;
  bool narrowOperands(const Term &Number, const Interval &To);
  bool exclude(const Term &Number, Wide Value);
  bool assumeComparison(const Term &Comparison, bool Holds);

  SharedMap<Fact> Facts;
  /// Ranges that have one stamp know the same, and with zero they know nothing.
  /// A fact changes no term that is older than its own, so those whose Id is
  /// below ChangedFrom are as they were under the earlier stamp.
  uint64_t Stamp = 0, EarlierStamp = 0;
  unsigned ChangedFrom = 0;
};

} // namespace cuda_tidy
