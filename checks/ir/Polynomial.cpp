#include "checks/ir/Polynomial.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cuda_tidy {

// A product with more summands is left as one unknown.
constexpr size_t MaxSummands = 32;

static bool isOlder(const Term *A, const Term *B) { return A->Id < B->Id; }

bool Polynomial::ById::operator()(const Factors &A, const Factors &B) const {
  return std::lexicographical_compare(A.begin(), A.end(), B.begin(), B.end(),
                                      isOlder);
}

void Polynomial::add(const Factors &Product, Wide Coefficient) {
  Wide &Sum = Summands[Product];
  Sum = Int64.wrap(Sum + Coefficient);
  if (Sum == 0)
    Summands.erase(Product);
}

std::optional<Polynomial> Polynomial::times(const Polynomial &Other) const {
  if (Summands.size() * Other.Summands.size() > MaxSummands)
    return std::nullopt;
  Polynomial Result;
  for (const auto &[Mine, A] : Summands)
    for (const auto &[Theirs, B] : Other.Summands) {
      Factors Product = Mine;
      Product.append(Theirs);
      llvm::sort(Product, isOlder);
      Result.add(Product, A * B);
    }
  return Result;
}

std::optional<Polynomial> Polynomial::expand(const Term &Operation) {
  if (Operation.is(BO_Add)) {
    Polynomial Sum(*Operation.Left);
    for (const auto &[Product, Coefficient] :
         Polynomial(*Operation.Right).Summands)
      Sum.add(Product, Coefficient);
    return Sum;
  }
  if (Operation.is(BO_Sub))
    return Polynomial(*Operation.Left) - Polynomial(*Operation.Right);
  if (Operation.is(BO_Mul))
    return Polynomial(*Operation.Left).times(Polynomial(*Operation.Right));
  if (!Operation.is(BO_Shl) || !Operation.Right->Known ||
      !Interval{0, 62}.contains(Operation.Right->Range))
    return std::nullopt;
  Polynomial Power;
  Power.add({}, Wide{1} << *Operation.Right->Known);
  return Polynomial(*Operation.Left).times(Power);
}

Polynomial::Polynomial(const Term &Whole) {
  const Term &Bare = Whole.bare();
  if (Whole.Known)
    add({}, *Whole.Known);
  else if (std::optional<Polynomial> Expanded = expand(Bare))
    *this = std::move(*Expanded);
  else
    add({&Bare}, 1);
}

Polynomial Polynomial::operator-(const Polynomial &Other) const {
  Polynomial Result = *this;
  for (const auto &[Product, Coefficient] : Other.Summands)
    Result.add(Product, -Coefficient);
  return Result;
}

std::optional<Wide> Polynomial::constant() const {
  if (Summands.empty())
    return 0;
  return Summands.rbegin()->first.empty()
             ? std::optional(Summands.begin()->second)
             : std::nullopt;
}

Wide Polynomial::commonFactor() const {
  Wide Common = 0;
  for (Wide Rest : llvm::make_second_range(Summands))
    while (Rest != 0)
      Common = std::exchange(Rest, Common % Rest);
  return Common < 0 ? -Common : Common;
}

const Term *Polynomial::toTerm(Terms &Numbers) const {
  const Term *Sum = Numbers.constant(0);
  for (const auto &[Product, Coefficient] : Summands) {
    const Term *Summand = Numbers.constant(Coefficient);
    for (const Term *Factor : Product)
      Summand = Summand->Known == 1 ? Factor
                                    : Numbers.binary(BO_Mul, Factor, Summand);
    Sum = Numbers.binary(BO_Add, Sum, Summand);
  }
  return Sum;
}

} // namespace cuda_tidy
