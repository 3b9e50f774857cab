// A normal form of sums and products, in which `4 * (n + 1)` equals
// `n * 4 + 4`. It holds where no operation wraps around.
#pragma once

#include "checks/ir/Term.h"

namespace cuda_tidy {

class Polynomial {
public:
  explicit Polynomial(const Term &Whole);

  Polynomial operator-(const Polynomial &Other) const;
  bool operator==(const Polynomial &Other) const {
    return Summands == Other.Summands;
  }
  /// Its value, if it has no unknown part.
  std::optional<Wide> constant() const;
  /// The largest number that divides every coefficient; 0 for zero.
  Wide commonFactor() const;
  const Term *toTerm(Terms &Numbers) const;

private:
  struct ById {
    using Factors = llvm::SmallVector<const Term *, 2>;
    bool operator()(const Factors &A, const Factors &B) const;
  };
  using Factors = ById::Factors;

  Polynomial() = default;
  void add(const Factors &Product, Wide Coefficient);
  std::optional<Polynomial> times(const Polynomial &Other) const;
  static std::optional<Polynomial> expand(const Term &Operation);

  /// No coefficient is zero.
  std::map<Factors, Wide, ById> Summands;
};

} // namespace cuda_tidy
