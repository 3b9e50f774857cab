// Computes terms from values of their symbols, quickly and many times over.
#pragma once

#include "checks/ir/Term.h"
#include <vector>

namespace cuda_tidy {

/// A value for each of some symbols.
using Witness = std::map<const Term *, Wide>;

/// Nothing if a symbol has no value, or C++ leaves the result undefined.
std::optional<Wide> evaluate(const Term &Whole, const Witness &Values);

class Evaluator {
public:
  explicit Evaluator(llvm::ArrayRef<const Term *> Roots);

  /// Oldest first.
  llvm::ArrayRef<const Term *> symbols() const { return Symbols; }
  size_t size() const { return Steps.size(); }

  /// Takes a value for each of symbols().
  void run(llvm::ArrayRef<Wide> Values);
  std::optional<Wide> result(size_t Root) const {
    return Results[RootSteps[Root]];
  }
  /// How far the roots are from all holding: zero if they do, and less for
  /// values that come closer.
  double distance() const;

private:
  struct Step {
    const Term *Of;
    unsigned Left = 0, Right = 0, Condition = 0;
    /// A bit for each symbol that it depends on, and one for the first run.
    uint64_t Inputs = 1;
  };
  double distance(unsigned At, bool Holds) const;

  std::vector<Step> Steps;
  std::vector<unsigned> RootSteps;
  llvm::SmallVector<const Term *, 8> Symbols;
  std::vector<std::optional<Wide>> Results;
  /// The values of the latest run.
  llvm::SmallVector<Wide, 8> Latest;
};

} // namespace cuda_tidy
