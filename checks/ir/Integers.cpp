#include "checks/ir/Integers.h"
#include <cmath>

using namespace clang;

namespace cuda_tidy {
namespace {

using UnsignedWide = unsigned __int128;

/// Beyond every type, and far enough from Wide's limits to be added to.
constexpr Wide Huge = Wide{1} << 100;

Wide saturatingProduct(Wide Left, Wide Right) {
  if (Int64.range().contains(Left) && Int64.range().contains(Right))
    return std::clamp(Left * Right, -Huge, Huge);
  double Estimate = static_cast<double>(Left) * static_cast<double>(Right);
  if (std::abs(Estimate) < static_cast<double>(Huge))
    return Left * Right;
  return Estimate < 0 ? -Huge : Huge;
}

/// For an operator that is monotonic in each operand.
template <class Function>
Interval corners(const Interval &Left, const Interval &Right, Function Apply) {
  auto [Lo, Hi] =
      std::minmax<Wide>({Apply(Left.Lo, Right.Lo), Apply(Left.Lo, Right.Hi),
                         Apply(Left.Hi, Right.Lo), Apply(Left.Hi, Right.Hi)});
  return {Lo, Hi};
}

Wide magnitude(const Interval &Numbers) {
  return std::max(Numbers.Hi, -Numbers.Lo);
}

/// The least number of the form 2^n - 1 that is not below this one.
Wide allOnes(Wide Number) {
  Wide Mask = 0;
  while (Mask < Number)
    Mask = 2 * Mask + 1;
  return Mask;
}

Interval ofTruth(bool IsTrue, bool IsFalse) {
  return {IsTrue ? 1 : 0, IsFalse && !IsTrue ? 0 : 1};
}

Interval remainder(const Interval &Left, const Interval &Right) {
  if (Left.Lo >= 0 && Left.Hi < Right.Lo)
    return Left;
  if (Left.Lo >= 0 && Right.isSingle() && Right.Lo > 0 &&
      Left.Lo / Right.Lo == Left.Hi / Right.Lo)
    return {Left.Lo % Right.Lo, Left.Hi % Right.Lo};
  Wide Largest = std::max<Wide>(magnitude(Right) - 1, 0);
  return Left.hull({0, 0}).meet({-Largest, Largest});
}

Interval bitwise(BinaryOperatorKind Operator, const Interval &Left,
                 const Interval &Right) {
  if (Operator == BO_And && (Left.Lo >= 0 || Right.Lo >= 0))
    return {0, std::min(Left.Lo >= 0 ? Left.Hi : Huge,
                        Right.Lo >= 0 ? Right.Hi : Huge)};
  Wide Mask = allOnes(std::max(magnitude(Left), magnitude(Right)));
  return {Left.Lo >= 0 && Right.Lo >= 0 ? 0 : -Mask - 1, Mask};
}

} // namespace

std::string toString(Wide Number) {
  return Number < 0 ? std::to_string(static_cast<int64_t>(Number))
                    : std::to_string(static_cast<uint64_t>(Number));
}

Wide IntType::wrap(Wide Number) const {
  Wide Count = Wide{1} << Bits, Low = Number & (Count - 1);
  return IsSigned && Low >= Count / 2 ? Low - Count : Low;
}

Interval IntType::wrap(const Interval &Numbers) const {
  Interval Wrapped{wrap(Numbers.Lo), wrap(Numbers.Hi)};
  return magnitude(Numbers) < Huge &&
                 Wrapped.Hi - Wrapped.Lo == Numbers.Hi - Numbers.Lo
             ? Wrapped
             : range();
}

std::optional<Wide> compute(BinaryOperatorKind Operator, Wide Left, Wide Right,
                            IntType Type) {
  auto Fit = [&](Wide Exact) -> std::optional<Wide> {
    if (!Type.IsSigned)
      return Type.wrap(Exact);
    return Type.range().contains(Exact) ? std::optional(Exact) : std::nullopt;
  };
  auto Modular = [](Wide A, Wide B) {
    return static_cast<Wide>(static_cast<UnsignedWide>(A) *
                             static_cast<UnsignedWide>(B));
  };
  bool Shifts = Right >= 0 && Right < Type.Bits;
  switch (Operator) {
  case BO_Add:
    return Fit(Left + Right);
  case BO_Sub:
    return Fit(Left - Right);
  case BO_Mul:
    return Fit(Type.IsSigned ? saturatingProduct(Left, Right)
                             : Modular(Left, Right));
  case BO_Div:
    return Right ? Fit(Left / Right) : std::nullopt;
  case BO_Rem:
    return Right && Fit(Left / Right) ? Fit(Left % Right) : std::nullopt;
  case BO_Shl:
    // Modular for signed types too, as C++20 says and every compiler does.
    return Shifts ? std::optional(Type.wrap(Modular(Left, Wide{1} << Right)))
                  : std::nullopt;
  case BO_Shr:
    return Shifts ? std::optional(Left >> Right) : std::nullopt;
  case BO_And:
    return Left & Right;
  case BO_Or:
    return Left | Right;
  case BO_Xor:
    return Left ^ Right;
  case BO_EQ:
    return Left == Right;
  case BO_LT:
    return Left < Right;
  case BO_LAnd:
    return Left && Right;
  case BO_LOr:
    return Left || Right;
  default:
    return std::nullopt;
  }
}

Interval computeUnbounded(BinaryOperatorKind Operator, const Interval &Left,
                          const Interval &Right) {
  Interval Counts{std::clamp<Wide>(Right.Lo, 0, 63),
                  std::clamp<Wide>(Right.Hi, 0, 63)};
  switch (Operator) {
  case BO_Add:
    return {Left.Lo + Right.Lo, Left.Hi + Right.Hi};
  case BO_Sub:
    return {Left.Lo - Right.Hi, Left.Hi - Right.Lo};
  case BO_Mul:
    return corners(Left, Right, saturatingProduct);
  case BO_Div:
    if (Right.Lo < 0)
      return {-magnitude(Left), magnitude(Left)};
    return corners(Left, Right,
                   [](Wide A, Wide B) { return A / std::max<Wide>(B, 1); });
  case BO_Rem:
    return remainder(Left, Right);
  case BO_Shl:
    return corners(Left, Counts, [](Wide A, Wide B) {
      return saturatingProduct(A, Wide{1} << B);
    });
  case BO_Shr:
    return corners(Left, Counts, [](Wide A, Wide B) { return A >> B; });
  case BO_And:
  case BO_Or:
  case BO_Xor:
    return bitwise(Operator, Left, Right);
  case BO_EQ:
    return ofTruth(Left.isSingle() && Left == Right,
                   Left.meet(Right).isEmpty());
  case BO_LT:
    return ofTruth(Left.Hi < Right.Lo, Left.Lo >= Right.Hi);
  case BO_LAnd:
    return ofTruth(Left.truth() == true && Right.truth() == true,
                   Left.truth() == false || Right.truth() == false);
  case BO_LOr:
    return ofTruth(Left.truth() == true || Right.truth() == true,
                   Left.truth() == false && Right.truth() == false);
  default:
    return {-Huge, Huge};
  }
}

Interval compute(BinaryOperatorKind Operator, const Interval &Left,
                 const Interval &Right, IntType Type) {
  if (Left.isSingle() && Right.isSingle())
    if (std::optional<Wide> Exact = compute(Operator, Left.Lo, Right.Lo, Type))
      return Interval::exactly(*Exact);
  Interval Unbounded = computeUnbounded(Operator, Left, Right);
  Interval Defined = Unbounded.meet(Type.range());
  return Type.IsSigned && Operator != BO_Shl && !Defined.isEmpty()
             ? Defined
             : Type.wrap(Unbounded);
}

} // namespace cuda_tidy
