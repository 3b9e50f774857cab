// Byte counts in a normal form, in which `4 * (n * m)` equals `m * n << 2`.
#pragma once

#include "checks/ir/Term.h"

namespace cuda_tidy {

/// Coefficient times all of Sizes times all of Factors.
struct Product {
  explicit Product(const Term &Whole);

  int64_t Coefficient = 1;
  /// The `sizeof` factors, apart from those that give 1.
  llvm::SmallVector<const Term *, 2> Sizes;
  /// The factors whose value is unknown.
  llvm::SmallVector<const Term *, 2> Factors;
  /// The known factors that make up Coefficient.
  llvm::SmallVector<int64_t, 2> Constants;

  /// The same product without its `sizeof` factors.
  Product count() const;
  /// Whether `sizeof` is the only factor.
  bool isBareSize() const;
  /// The whole number that Part must be multiplied by to give this.
  std::optional<int64_t> over(const Product &Part) const;

private:
  void multiply(const Term &Converted);
  std::optional<int64_t> knownPart() const;
};

/// Whether a `sizeof` other than 1 takes part in computing it, except as
/// a divisor.
bool involvesSize(const Term &Amount);

} // namespace cuda_tidy
