// Sums up a run for the callers that do not follow it.
#pragma once

#include "checks/engine/Component.h"
#include "checks/ir/Summary.h"

namespace cuda_tidy {

class Summarizer : Component {
public:
  using Component::Component;

  /// Call it when the run has ended with this result.
  Summary summarize(const Value &Result);

  /// The symbol of each number that the function takes, with its position.
  llvm::DenseMap<const Term *, int> Parameters;

private:
  /// A path condition as far as callers can evaluate it.
  struct Guard {
    const Term *Visible = nullptr;
    bool HasHidden = false;
  };
  Guard guardOf(PathCondition Path);
  Formula describe(const Term *Whole) const;
  void findInputs();
  void add(Effect Made, const Region &Target, PathCondition Path);
  void addAccesses();
  void addReleases();
  void addNewMemory(const Value &Result);
  Formula precondition();

  Summary Described;
  llvm::DenseMap<const Term *, CallerValue> Inputs;
  llvm::DenseMap<PathCondition, Guard> Guards;
};

} // namespace cuda_tidy
