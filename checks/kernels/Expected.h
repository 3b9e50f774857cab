// The values that a program shows that it expects, and whether a violation
// happens with them. These are guesses about intent, each with a name.
#pragma once

#include "checks/kernels/Scenario.h"

namespace cuda_tidy {

class Expected {
public:
  Expected(const Unit &Code, const Pass &Through);
  Expected(const Expected &) = delete;

  /// Values with which the violation happens, if the program writes them
  /// itself, as constants or as the defaults of its options.
  std::optional<Witness> withWrittenValues(Question Asked) const;

  /// Likewise, or if it happens for ordinary sizes whichever of them is larger.
  /// An unknown that Limit and the rest of the question share may be taken not
  /// to be tiny.
  std::optional<Witness> withAnySizes(Question Asked, const Term *Limit);

  /// Likewise, in the one scenario.
  std::optional<Witness> within(const Scenario &Values, Question Asked) const;

  /// The scenarios that withAnySizes() starts from.
  llvm::MutableArrayRef<Scenario> scenarios() { return Bases; }
  /// The first of those, but for a block with these sizes where they are
  /// unknown.
  Scenario withBlock(std::array<Wide, 3> Sizes) const;

  /// Intent: a program that compares an index with this size expects one that
  /// is no multiple of the block. Only unknowns of these origins count.
  void expectAnyValueOf(const Term &Size, Origin From);

private:
  void findDefaults(const Term *Number);
  void findRoundedUp(const Term &Grid);
  void chooseScale();
  Wide ordinary(const Term &Symbol, bool MayBeRagged) const;
  llvm::SmallVector<const Term *> unknownsOf(const Question &Asked) const;
  bool canAsk(const Question &Asked,
              llvm::ArrayRef<const Term *> Unknowns) const;
  std::optional<Witness> ask(const Question &Asked) const;
  bool loopEndsSooner(PathCondition Path, const Witness &Values) const;
  bool holdsWhenVaried(const Question &Asked, const Term *Limit) const;

  const Unit &Code;
  const Pass &Through;
  Ranges OnHost;
  /// The values of `argc` and its kin that leave each option at its default.
  Witness Defaults;
  llvm::SmallPtrSet<const Term *, 4> Ragged;
  /// A size that every usual block divides, and one near it that none does.
  Wide Whole = 0, Uneven = 0;
  llvm::SmallVector<Scenario, 3> Bases;
};

} // namespace cuda_tidy
