#include "checks/engine/Widening.h"
#include "checks/verdict/Evaluator.h"
#include "test/unit/Expect.h"

using namespace clang;
using namespace cuda_tidy;

namespace {

struct Loop {
  Terms T;
  const Term *Rounds = T.symbol(Origin::Round, Int32, {1, 1000});
  const Term *Stride = T.symbol(Origin::Parameter, Int32);
  unsigned Start = T.count();

  const Term *step(const Term *Old, BinaryOperatorKind Operator,
                   const Term *By) {
    return T.binary(Operator, Old, By, Int32);
  }
  /// For `for (int i = First;; i Operator= By)`.
  Progression guess(int First, BinaryOperatorKind Operator, const Term *By) {
    return Progression::guess(T, *T.constant(First),
                              *step(T.constant(First), Operator, By), Int32,
                              *Rounds, Start);
  }
  std::optional<Wide> after(int Count, const Progression &Guess) {
    return evaluate(*Guess.Later, {{Rounds, Count}, {Stride, 10}});
  }
};

} // namespace

TEST(CountersHaveAClosedForm) {
  Loop L;
  for (auto [Operator, By, Expected] :
       {std::tuple(BO_Add, L.Stride, 94),
        std::tuple(BO_Sub, L.T.constant(2), 58),
        std::tuple(BO_Shr, L.T.constant(1), 8),
        std::tuple(BO_Div, L.T.constant(4), 1),
        std::tuple(BO_Mul, L.T.constant(2), 512)}) {
    Progression Guess = L.guess(64, Operator, By);
    EXPECT(L.after(3, Guess) == Expected);
    EXPECT(Guess.covers(*L.step(Guess.Later, Operator, By)));
  }
}

TEST(AWrongGuessIsGivenUp) {
  Loop L;
  Progression Guess = L.guess(1, BO_Mul, L.T.constant(3));
  const Term *End = L.step(Guess.Later, BO_Mul, L.T.constant(3));
  EXPECT(!Guess.covers(*End));
  Guess = Guess.weakened(L.T, *End, Int32);
  EXPECT(Guess.Later->From == Origin::Widened);
  EXPECT(Guess.covers(*L.step(Guess.Later, BO_Mul, L.T.constant(3))));
}

TEST(AFlagKeepsItsValue) {
  Loop L;
  Progression Guess = L.guess(1, BO_Sub, L.T.constant(1));
  const Term *Lowered = L.T.constant(0);
  EXPECT(!Guess.covers(*Lowered));
  EXPECT(Guess.weakened(L.T, *Lowered, Int32).Later->Known == 0);
}

TEST(ASumOfDataIsUnknown) {
  Loop L;
  Progression Guess = L.guess(5, BO_Add, L.T.symbol(Origin::Data, {8, false}));
  EXPECT(Guess.Later->From == Origin::Widened && Guess.Later->Range.Lo == 1);
}
