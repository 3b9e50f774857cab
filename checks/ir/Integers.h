// C++'s integer types and operators, on single values and on intervals.
#pragma once

#include "clang/AST/OperationKinds.h"
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>

namespace cuda_tidy {

/// Holds every value of every integer type of up to 64 bits.
using Wide = __int128;
std::string toString(Wide Number);

/// Both ends belong to it.
struct Interval {
  Wide Lo = 0, Hi = 0;

  static Interval exactly(Wide Number) { return {Number, Number}; }
  bool isEmpty() const { return Lo > Hi; }
  bool isSingle() const { return Lo == Hi; }
  bool contains(Wide Number) const { return Lo <= Number && Number <= Hi; }
  bool contains(const Interval &Part) const {
    return Lo <= Part.Lo && Part.Hi <= Hi;
  }
  Interval hull(const Interval &Other) const {
    return {std::min(Lo, Other.Lo), std::max(Hi, Other.Hi)};
  }
  Interval meet(const Interval &Other) const {
    return {std::max(Lo, Other.Lo), std::min(Hi, Other.Hi)};
  }
  bool operator==(const Interval &Other) const {
    return Lo == Other.Lo && Hi == Other.Hi;
  }
  /// Whether all of it is true, or all false, as a condition.
  std::optional<bool> truth() const {
    return !contains(0) ? std::optional(true)
           : isSingle() ? std::optional(false)
                        : std::nullopt;
  }
};

struct IntType {
  uint8_t Bits = 64;
  bool IsSigned = true;

  Interval range() const {
    Wide Count = Wide{1} << Bits;
    return IsSigned ? Interval{-Count / 2, Count / 2 - 1}
                    : Interval{0, Count - 1};
  }
  /// The value that a conversion to this type gives.
  Wide wrap(Wide Number) const;
  Interval wrap(const Interval &Numbers) const;
  unsigned code() const { return 2U * Bits + IsSigned; }
};

constexpr IntType Bool{1, false}, Int32{32, true}, UInt32{32, false},
    Int64{64, true}, UInt64{64, false};

/// What the operator gives in that type. Nothing where C++ leaves it undefined:
/// signed overflow, division by zero, a shift beyond the width.
std::optional<Wide> compute(clang::BinaryOperatorKind Operator, Wide Left,
                            Wide Right, IntType Type);
/// Holds every defined result.
Interval compute(clang::BinaryOperatorKind Operator, const Interval &Left,
                 const Interval &Right, IntType Type);
/// Likewise as if the type had no limits.
Interval computeUnbounded(clang::BinaryOperatorKind Operator,
                          const Interval &Left, const Interval &Right);

/// For the analysis' own sums of sizes and offsets.
inline std::optional<int64_t> fold(clang::BinaryOperatorKind Operator,
                                   int64_t Left, int64_t Right) {
  std::optional<Wide> Result = compute(Operator, Left, Right, Int64);
  return Result ? std::optional<int64_t>(*Result) : std::nullopt;
}

} // namespace cuda_tidy
