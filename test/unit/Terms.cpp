#include "checks/ir/Polynomial.h"
#include "checks/ir/Ranges.h"
#include "checks/ir/Summary.h"
#include "test/unit/Expect.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;
using namespace cuda_tidy;

TEST(UnsignedArithmeticWraps) {
  Terms T;
  EXPECT(T.binary(BO_Sub, T.constant(0), T.constant(1), UInt32)->Known ==
         UINT32_MAX);
  const Term *Largest = T.cast(T.constant(-1), UInt64);
  EXPECT(T.binary(BO_LT, T.constant(1), Largest)->Known == 1);
  EXPECT(T.binary(BO_Mul, Largest, Largest, UInt64)->Known == 1);
}

TEST(SignedOverflowIsUndefined) {
  EXPECT(!compute(BO_Add, Wide{INT32_MAX}, Wide{1}, Int32));
  EXPECT(!compute(BO_Div, Wide{INT32_MIN}, Wide{-1}, Int32));
  EXPECT(!compute(BO_Shl, Wide{1}, Wide{32}, Int32));
  EXPECT(compute(BO_Rem, Wide{-7}, Wide{2}, Int32) == -1);
}

TEST(ConversionsKeepOrWrap) {
  Terms T;
  const Term *N = T.symbol(Origin::Parameter, Int32);
  EXPECT(T.cast(N, Int64) == N);
  EXPECT(T.cast(N, UInt64) != N && &T.cast(N, UInt64)->bare() == N);
  EXPECT(T.cast(T.cast(N, UInt64), Int32) == N);
  EXPECT(T.cast(T.constant(200), {8, true})->Known == -56);
}

TEST(TermsKeepTheirOrigins) {
  Terms T;
  const Term *Sum =
      T.binary(BO_Add, T.symbol(Origin::Thread), T.symbol(Origin::Unseen));
  EXPECT(Sum->From == (Origin::Thread | Origin::Unseen));
  // Also when they grow too large to keep their shape.
  for (int Step = 0; Step < 20; ++Step)
    Sum = T.binary(BO_Xor, Sum, T.binary(BO_Add, Sum, T.constant(1)));
  EXPECT(Sum->Nodes < 1000 && Sum->has(Origin::Unseen) &&
         Sum->has(Origin::Widened));
}

TEST(AFlagStandsForItsCondition) {
  Terms T;
  const Term *Large =
      T.binary(BO_GT, T.symbol(Origin::Parameter), T.constant(9));
  const Term *Mode = T.select(Large, T.constant(2), T.constant(5));
  EXPECT(T.binary(BO_EQ, Mode, T.constant(2)) == Large);
  EXPECT(T.binary(BO_EQ, Mode, T.constant(5)) == T.negation(Large));
  EXPECT(T.binary(BO_EQ, Mode, T.constant(3))->Known == 0);
}

TEST(RangesDecideThresholds) {
  Terms T;
  const Term *N = T.symbol(Origin::Parameter, Int32);
  Ranges Known;
  EXPECT(Known.assume(*T.binary(BO_GT, N, T.constant(4096))));
  EXPECT(Known.truth(*T.binary(BO_LE, T.cast(N, UInt64), T.constant(1024))) ==
         false);
  EXPECT(!Known.truth(*T.binary(BO_LE, N, T.constant(8192))));
  EXPECT(!Known.assume(*T.binary(BO_LT, N, T.constant(10))));
}

TEST(RangesAllowForWrapping) {
  Terms T;
  const Term *N = T.symbol(Origin::Parameter, UInt32);
  Ranges Known;
  EXPECT(Known.assume(*T.binary(
      BO_GT, T.binary(BO_Sub, N, T.constant(1), UInt32), T.constant(100))));
  EXPECT(Known.of(*N).contains(Wide{0}));
}

TEST(PolynomialsIgnoreSpelling) {
  Terms T;
  const Term *N = T.symbol(Origin::Parameter), *Four = T.constant(4);
  Polynomial Factored(
      *T.binary(BO_Mul, Four, T.binary(BO_Add, N, T.constant(1))));
  EXPECT(
      (Factored - Polynomial(*T.binary(BO_Shl, N, T.constant(2)))).constant() ==
      4);
  EXPECT(!Factored.constant() && Factored.commonFactor() == 4);
}

TEST(SummariesSurviveAsText) {
  Terms T, Caller;
  const Term *N = T.symbol(Origin::Parameter, Int32);
  Effect Allocates{Effect::Stores, {0, {8}}, 16, Agent::Host, Space::Device};
  Allocates.Size =
      describe(T.binary(BO_Mul, T.cast(N, UInt64), T.constant(4), UInt64),
               [](const Term &) { return CallerValue{{1}}; });
  std::optional<Summary> Read = parseSummary(serialize({{Allocates}, {}}));
  EXPECT(Read && Read->Effects == std::vector{Allocates});
  auto Argument = [&](const CallerValue &Wanted, IntType) {
    return Caller.constant(Wanted.Path.Argument + 9);
  };
  EXPECT(instantiate(Allocates.Size, Caller, Argument)->Known == 40);
  Allocates.Size.pop_back();
  EXPECT(!instantiate(Allocates.Size, Caller, Argument));
  EXPECT(!parseSummary("[[1],[2]]"));
}

TEST(ATermIsSharedHoweverOftenItsOperandIsUsed) {
  Terms T;
  std::vector<const Term *> Steps;
  for (int Each = 1; Each < 10; ++Each)
    Steps.push_back(T.constant(Each));
  const Term *N = T.symbol(Origin::Parameter, Int32);
  std::vector<const Term *> Sums;
  for (const Term *Step : Steps)
    Sums.push_back(T.binary(BO_Add, N, Step));
  for (auto [Step, Sum] : llvm::zip(Steps, Sums))
    EXPECT(T.binary(BO_Add, N, Step) == Sum && Sum->Right == Step);
}

TEST(RangesRememberNoAnswerBeyondItsFacts) {
  Terms T;
  const Term *N = T.symbol(Origin::Parameter, Int32, {0, 100});
  const Term *Twice = T.binary(BO_Mul, N, T.constant(2));
  const Term *Later = T.symbol(Origin::Parameter, Int32, {0, 100});
  Ranges Low;
  Low.narrow(*N, {0, 50});
  Ranges Lower = Low;
  EXPECT(Low.of(*Twice).Hi == 100);
  Lower.narrow(*Later, {0, 1});
  EXPECT(Lower.of(*Twice).Hi == 100);
  Lower.narrow(*N, {0, 10});
  EXPECT(Lower.of(*Twice).Hi == 20 && Low.of(*Twice).Hi == 100);
  Lower.narrow(*Later, {0, 0});
  EXPECT(Lower.of(*Twice).Hi == 20);
  Lower.join(Low);
  EXPECT(Lower.of(*Twice).Hi == 100 && Ranges().of(*Twice).Hi == 200);
}
