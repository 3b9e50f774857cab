#include "checks/sizes/Product.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the terms are equal, given that sums and products commute.
bool areEqual(const Term *One, const Term *Other) {
  One = &One->bare();
  Other = &Other->bare();
  if (One == Other || (One->Known && One->Known == Other->Known))
    return true;
  if (One->Is != Term::Binary || Other->Is != Term::Binary ||
      One->Operator != Other->Operator)
    return false;
  if (areEqual(One->Left, Other->Left) && areEqual(One->Right, Other->Right))
    return true;
  return (One->Operator == BO_Add || One->Operator == BO_Mul) &&
         areEqual(One->Left, Other->Right) && areEqual(One->Right, Other->Left);
}

} // namespace

Product::Product(const Term &Whole) { multiply(Whole); }

void Product::multiply(const Term &Converted) {
  const Term &Factor = Converted.bare();
  auto Scale = [&](std::optional<int64_t> By) {
    std::optional<int64_t> Scaled =
        By ? fold(BO_Mul, Coefficient, *By) : std::nullopt;
    if (Scaled && *By != 1) {
      Coefficient = *Scaled;
      Constants.push_back(*By);
    }
    return Scaled.has_value();
  };
  bool IsBinary = Factor.Is == Term::Binary;
  if (IsBinary && Factor.Operator == BO_Mul) {
    multiply(*Factor.Left);
    multiply(*Factor.Right);
  } else if (Factor.Is == Term::SizeOf && Factor.Known > 1) {
    Sizes.push_back(&Factor);
  } else if (Scale(Factor.Known)) {
    return;
  } else if (IsBinary && Factor.Operator == BO_Shl && Factor.Right->Known &&
             Scale(fold(BO_Shl, 1, *Factor.Right->Known))) {
    multiply(*Factor.Left);
  } else {
    Factors.push_back(&Factor);
  }
}

Product Product::count() const {
  Product Count = *this;
  Count.Sizes.clear();
  return Count;
}

bool Product::isBareSize() const {
  return Sizes.size() == 1 && Factors.empty() && Coefficient == 1;
}

std::optional<int64_t> Product::knownPart() const {
  std::optional<int64_t> Value = Coefficient;
  for (const Term *Size : Sizes)
    if (Value)
      Value = fold(BO_Mul, *Value, *Size->Known);
  return Value;
}

std::optional<int64_t> Product::over(const Product &Part) const {
  std::optional<int64_t> Above = knownPart(), Below = Part.knownPart();
  if (Above <= 0 || Below <= 0 || *Above % *Below != 0 ||
      !std::is_permutation(Factors.begin(), Factors.end(), Part.Factors.begin(),
                           Part.Factors.end(), areEqual))
    return std::nullopt;
  return *Above / *Below;
}

bool involvesSize(const Term &Amount) {
  // Bytes divided by a size are a count again.
  if (Amount.Is == Term::Binary && Amount.Operator == BO_Div &&
      Amount.Right->Is == Term::SizeOf && Amount.Right->Known != 1)
    return false;
  if (Amount.Left)
    return involvesSize(*Amount.Left) ||
           (Amount.Right && involvesSize(*Amount.Right));
  return Amount.Is == Term::SizeOf && Amount.Known != 1;
}

} // namespace cuda_tidy
