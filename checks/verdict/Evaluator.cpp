#include "checks/verdict/Evaluator.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace clang;

namespace cuda_tidy {

/// Like C++, it does not look at an operand that is not evaluated.
template <class Function>
static std::optional<Wide> apply(const Term &Operation, Function Operand) {
  if (Operation.Is == Term::Select) {
    std::optional<Wide> Holds = Operand(2);
    return Holds ? Operand(*Holds ? 0 : 1) : std::nullopt;
  }
  std::optional<Wide> Left = Operand(0);
  if (!Left || Operation.Is == Term::Cast)
    return Left ? std::optional(Operation.Type.wrap(*Left)) : std::nullopt;
  if (Operation.is(*Left ? BO_LOr : BO_LAnd))
    return *Left != 0;
  std::optional<Wide> Right = Operand(1);
  return Right ? compute(Operation.Operator, *Left, *Right, Operation.Type)
               : std::nullopt;
}

std::optional<Wide> evaluate(const Term &Whole, const Witness &Values) {
  if (Whole.Known)
    return Whole.Range.Lo;
  if (Whole.Is == Term::Symbol || Whole.isFloating()) {
    auto Found = Values.find(&Whole);
    return Found == Values.end() ? std::nullopt : std::optional(Found->second);
  }
  const Term *Operands[] = {Whole.Left, Whole.Right, Whole.Condition};
  return apply(Whole,
               [&](int Which) { return evaluate(*Operands[Which], Values); });
}

static uint64_t bitOf(size_t Symbol) { return uint64_t{2} << Symbol % 63; }

Evaluator::Evaluator(llvm::ArrayRef<const Term *> Roots) {
  llvm::DenseMap<const Term *, unsigned> Positions;
  llvm::SmallVector<const Term *, 32> Work(Roots);
  while (!Work.empty()) {
    const Term *Next = Work.pop_back_val();
    if (!Next || !Positions.try_emplace(Next).second)
      continue;
    Steps.push_back({Next});
    if (!Next->Known)
      Work.append({Next->Left, Next->Right, Next->Condition});
  }
  llvm::sort(Steps,
             [](const Step &A, const Step &B) { return A.Of->Id < B.Of->Id; });
  Results.resize(Steps.size());
  for (auto [At, Each] : llvm::enumerate(Steps)) {
    Positions[Each.Of] = At;
    if (Each.Of->Known || Each.Of->isFloating())
      Each.Inputs = 0;
    if (Each.Of->Known) {
      Results[At] = Each.Of->Range.Lo;
    } else if (Each.Of->Is == Term::Symbol) {
      Each.Left = Symbols.size();
      Each.Inputs |= bitOf(Symbols.size());
      Symbols.push_back(Each.Of);
    } else {
      Each.Left = Positions.lookup(Each.Of->Left);
      Each.Right = Positions.lookup(Each.Of->Right);
      Each.Condition = Positions.lookup(Each.Of->Condition);
      for (const Term *Operand :
           {Each.Of->Left, Each.Of->Right, Each.Of->Condition})
        if (Operand && Each.Inputs)
          Each.Inputs |= Steps[Positions[Operand]].Inputs;
    }
  }
  for (const Term *Root : Roots)
    RootSteps.push_back(Positions[Root]);
}

void Evaluator::run(llvm::ArrayRef<Wide> Values) {
  // Searches change one or two symbols at a time.
  uint64_t Changed = Latest.empty();
  for (auto [Symbol, Old] : llvm::enumerate(Latest))
    if (Old != Values[Symbol])
      Changed |= bitOf(Symbol);
  Latest.assign(Values.begin(), Values.end());
  for (size_t At = 0; At < Steps.size(); ++At) {
    const Step &Each = Steps[At];
    if (!(Each.Inputs & Changed))
      continue;
    const unsigned Operands[] = {Each.Left, Each.Right, Each.Condition};
    Results[At] = Each.Of->Is == Term::Symbol
                      ? Values[Each.Left]
                      : apply(*Each.Of, [&](int Which) {
                          return Results[Operands[Which]];
                        });
  }
}

double Evaluator::distance(unsigned At, bool Holds) const {
  // Worse than any gap between two numbers.
  constexpr double Undefined = 100;
  const Step &Test = Steps[At];
  if (!Results[At])
    return Undefined;
  if ((*Results[At] != 0) == Holds)
    return 0;
  auto Gap = [](Wide By) { return std::log2(1 + std::abs(double(By))); };
  const Term &Condition = *Test.Of;
  if (Condition.Known || Condition.Is != Term::Binary)
    return Holds ? 1 : Gap(*Results[At]);
  if (Condition.is(BO_LAnd) || Condition.is(BO_LOr)) {
    double A = distance(Test.Left, Holds), B = distance(Test.Right, Holds);
    return Condition.is(BO_LAnd) == Holds ? A + B : std::min(A, B);
  }
  if (Condition.is(BO_EQ) && Condition.Right->Known == 0)
    return distance(Test.Left, !Holds);
  Wide Difference = *Results[Test.Left] - *Results[Test.Right];
  if (Condition.is(BO_LT))
    return Gap(Holds ? Difference + 1 : Difference);
  if (Condition.is(BO_EQ))
    return Holds ? Gap(Difference) : 1;
  return Holds ? 1 : Gap(*Results[At]);
}

double Evaluator::distance() const {
  double Sum = 0;
  for (unsigned Root : RootSteps)
    Sum += distance(Root, true);
  return Sum;
}

} // namespace cuda_tidy
