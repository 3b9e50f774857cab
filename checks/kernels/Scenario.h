// One choice of values for what is unknown about a launch. With it, only the
// thread and the rounds of loops are left open.
#pragma once

#include "checks/ir/Ranges.h"
#include "checks/kernels/Passes.h"

namespace cuda_tidy {

/// The ranges at the ends of paths, of which each common start is worked once.
class PathRanges {
public:
  Ranges along(PathCondition Path,
               llvm::function_ref<void(Ranges &, const Term &)> Assume);

private:
  llvm::DenseMap<PathCondition, Ranges> AtEnds;
};

class Scenario {
public:
  /// The value to give an unknown, before it is fitted to what the host tested.
  using Chooser = std::function<Wide(const Term &)>;
  Scenario(Terms &Numbers, const Ranges &OnHost, Chooser Choose)
      : Numbers(Numbers), OnHost(OnHost), Choose(std::move(Choose)) {}

  static bool isOpen(const Term &Symbol) {
    return Symbol.From == Origin::Thread || Symbol.From == Origin::Round;
  }
  Wide valueOf(const Term &Symbol) const {
    Interval Allowed = OnHost.of(Symbol);
    return std::clamp(Choose(Symbol), Allowed.Lo, Allowed.Hi);
  }
  /// The term with every unknown replaced.
  const Term *apply(const Term *Number);
  /// What ranges alone say of the term on that path. Much cheaper than a
  /// question, and enough for most correct code.
  Interval rangeOf(const Term *Number, PathCondition Path);

private:
  Terms &Numbers;
  const Ranges &OnHost;
  Chooser Choose;
  Terms::Substitution Replaced;
  PathRanges OnPaths;
};

} // namespace cuda_tidy
