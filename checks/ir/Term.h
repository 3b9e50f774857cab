// Numbers as the program computes them. A term keeps its shape, so that
// `n * sizeof(float)` is still a count times a size after it has passed through
// variables and calls.
#pragma once

#include "clang/AST/Expr.h"
#include "llvm/Support/Allocator.h"
#include <optional>
#include <unordered_map>

namespace cuda_tidy {

/// Terms are shared: within one run, the same pointer means the same number.
struct Term {
  enum Form : uint8_t { Constant, Real, Symbol, SizeOf, Binary };
  Form Is = Symbol;
  clang::BinaryOperatorKind Operator = clang::BO_Add;
  const Term *Left = nullptr;
  const Term *Right = nullptr;
  /// The value of an integer, where it is known.
  std::optional<int64_t> Known;
  /// The value of a Real, which is a floating constant.
  double RealValue = 0;
  const clang::UnaryExprOrTypeTraitExpr *Size = nullptr;
  /// It is at least this.
  std::optional<int64_t> Minimum;
  /// It differs between threads, elements or attempts, so it is no switch that
  /// a caller could have set.
  bool Varies = false;
  unsigned Id = 0;
  unsigned Depth = 0;

  std::string str() const;
};

class Terms {
public:
  const Term *constant(int64_t Value);
  /// A floating constant; with Truncated, after conversion to an integer.
  const Term *real(double Value, bool Truncated = false);
  const Term *symbol(bool Varies = false,
                     std::optional<int64_t> Minimum = std::nullopt);
  const Term *sizeOf(const clang::UnaryExprOrTypeTraitExpr &Size,
                     int64_t Value);
  /// Comparisons come out in terms of `==` and `<` alone.
  const Term *binary(clang::BinaryOperatorKind Operator, const Term *Left,
                     const Term *Right);
  const Term *negation(const Term *Condition) {
    return binary(clang::BO_EQ, Condition, constant(0));
  }

private:
  Term *create(Term::Form Is);
  const Term *simplify(clang::BinaryOperatorKind Operator, const Term *Left,
                       const Term *Right);
  const Term *flatten(const Term *Deep);

  llvm::BumpPtrAllocator Storage;
  unsigned Count = 0;
  std::unordered_map<int64_t, const Term *> Constants;
  llvm::DenseMap<const void *, const Term *> ByOrigin;
  llvm::DenseMap<std::tuple<unsigned, const Term *, const Term *>, const Term *>
      Binaries;
};

/// The value of an operator on known operands, unless it overflows or is
/// undefined.
std::optional<int64_t> fold(clang::BinaryOperatorKind Operator, int64_t Left,
                            int64_t Right);

/// An integer of any width, as the 64 bits that a term holds.
inline int64_t lowBits(const llvm::APSInt &Number) {
  return Number.extOrTrunc(64).getSExtValue();
}

} // namespace cuda_tidy
