#include "checks/verdict/Judge.h"
#include "test/unit/Expect.h"

using namespace clang;
using namespace cuda_tidy;

namespace {

struct Court {
  Terms T;
  llvm::BumpPtrAllocator Storage;
  Judge Verdicts{T};
  PathCondition Path = nullptr;

  const Term *input(Origin From = Origin::Parameter) {
    return T.symbol(From, Int32, {0, 1000});
  }
  const Term *less(const Term *A, const Term *B) {
    return T.binary(BO_LT, A, B);
  }
  void take(const Term *Condition, const LaterRounds *Rounds = nullptr) {
    BranchCondition Taken;
    Taken.Condition = Condition;
    Taken.Rounds = Rounds;
    Path = Paths(T, Storage).extend(Path, Taken);
  }
  Answer ask(const Term *Violation) {
    return Verdicts.decide({Path, Violation});
  }
};

} // namespace

TEST(TheFourVerdicts) {
  Court C;
  const Term *N = C.input(), *Hidden = C.input(Origin::Derived);
  C.take(C.less(C.T.constant(100), N));
  EXPECT(C.ask(C.less(C.T.constant(50), N)).Is == Verdict::Definite);
  EXPECT(C.ask(C.less(N, C.T.constant(50))).Is == Verdict::Refuted);
  EXPECT(C.ask(C.less(N, Hidden)).Is == Verdict::Unknown);
  Answer Found = C.ask(C.T.binary(
      BO_EQ, C.T.binary(BO_Rem, N, C.T.constant(256)), C.T.constant(7)));
  EXPECT(Found.Is == Verdict::Witnessed && Found.Values[N] > 100 &&
         Found.Values[N] % 256 == 7);
}

TEST(AnUnrelatedConditionHidesNothing) {
  Court C;
  C.take(C.less(C.input(Origin::Unseen), C.T.constant(3)));
  EXPECT(C.ask(C.less(C.input(), C.T.constant(3))).Is == Verdict::Witnessed);
}

TEST(APathThatCannotRunRefutesEverything) {
  Court C;
  const Term *A = C.input(), *B = C.input(), *D = C.input();
  C.take(C.less(A, B));
  C.take(C.less(B, D));
  EXPECT(C.ask(nullptr).Is == Verdict::Definite);
  // Ranges do not see this one, so it is the solver's.
  C.take(C.less(D, A));
  EXPECT(C.ask(nullptr).Is == Verdict::Refuted);
}

TEST(FixedValuesNarrowTheQuestion) {
  Court C;
  const Term *N = C.input(Origin::Unseen), *Thread = C.input(Origin::Thread);
  C.take(C.T.binary(BO_LE, Thread, N));
  Question Asked{C.Path, C.T.binary(BO_GE, Thread, N)};
  EXPECT(C.Verdicts.decide(Asked).Is == Verdict::Unknown);
  Asked.Fixed[N] = 700;
  Answer Found = C.Verdicts.decide(Asked);
  EXPECT(Found.Is == Verdict::Witnessed && Found.Values[Thread] == 700);
}

TEST(AWitnessMustReachItsRound) {
  Court C;
  const Term *Round = C.T.symbol(Origin::Round, Int32, {1, 1000});
  auto IsRound = [&](int Number) {
    return C.T.binary(BO_EQ, Round, C.T.constant(Number));
  };
  EXPECT(C.ask(IsRound(4)).Is == Verdict::Unknown);
  const Term *NotLast = C.T.negation(IsRound(5));
  LaterRounds Rounds{Round, NotLast};
  C.take(nullptr, &Rounds);
  C.take(NotLast);
  EXPECT(C.ask(IsRound(4)).Is == Verdict::Witnessed);
  EXPECT(!C.ask(IsRound(6)).happens());
}

TEST(AnEvaluatorFollowsEachSymbolThatChanges) {
  Terms T;
  // More than it has bits for.
  std::vector<Wide> Values(70);
  const Term *Sum = T.constant(0);
  for (size_t Each = 0; Each < Values.size(); ++Each)
    Sum = T.binary(BO_Add, Sum, T.symbol(Origin::Parameter, Int32));
  Evaluator Program(Sum);
  Program.run(Values);
  for (size_t Each = 0; Each < Values.size(); ++Each) {
    Values[Each] = 1;
    Program.run(Values);
    EXPECT(Program.result(0) == Wide(Each + 1));
  }
}
