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
  /// How a caller finds the region, if it can.
  std::optional<AccessPath> pathTo(const Region &Target);
  Guard guardOf(PathCondition Path);
  Formula describe(const Term *Whole);
  void findInputs();
  void push(Effect Made);
  void add(Effect Made, const Region &Target, PathCondition Path,
           const Term *Also = nullptr);
  void addAccesses();
  void addReleases();
  void addQueueing();
  Formula precondition();

  // What it leaves in memory; see Aftermath.cpp.
  void addAftermath(const Value &Result);
  void addEscapes();
  void addContents(const Region &Holder, const AccessPath &Path);
  void addValue(Effect Made, const Value &Held, Guard Under, unsigned Depth);
  std::optional<AccessPath> newMemory(const Value &Pointer);

  Summary Described;
  std::vector<Effect> Allocations;
  llvm::MapVector<const Region *, AccessPath> Fresh;
  llvm::DenseMap<const Term *,
                 std::pair<const Region *, std::optional<int64_t>>>
      Inputs;
  llvm::DenseMap<PathCondition, Guard> Guards;
};

} // namespace cuda_tidy
