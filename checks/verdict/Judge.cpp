#include "checks/verdict/Judge.h"
#include "checks/verdict/Search.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// For one translation unit.
constexpr unsigned MaxSolverCalls = 400;
/// Of a long loop, this many rounds at each end are evaluated.
constexpr Wide RoundsEvaluated = 256;

void split(const Term *Condition, llvm::SetVector<const Term *> &Parts) {
  if (Condition->is(BO_LAnd)) {
    split(Condition->Left, Parts);
    split(Condition->Right, Parts);
  } else if (Condition->Range.truth() != true) {
    Parts.insert(Condition);
  }
}

/// Whether the loop gets as far as the round that the values choose.
bool reaches(const LaterRounds &Rounds, Witness Values) {
  auto Chosen = Values.find(Rounds.Count);
  if (Chosen == Values.end())
    return true;
  for (Wide Last = Chosen->second, Round = 1; Round < Last; ++Round) {
    if (Round == RoundsEvaluated)
      Round = std::max(Round, Last - RoundsEvaluated);
    Values[Rounds.Count] = Round;
    for (const Term *Continues : Rounds.Continues)
      if ((Continues->Known || Continues->mentions(*Rounds.Count)) &&
          !Continues->has(Origin::Data | Origin::Widened) &&
          evaluate(*Continues, Values) == 0)
        return false;
  }
  return true;
}

/// After its loop, the count of rounds is no longer free.
bool isFree(const Term &Symbol, const Question &Asked) {
  return Symbol.hasOnly(Asked.Free) &&
         (Symbol.From != Origin::Round ||
          llvm::any_of(branches(Asked.Path), [&](const BranchCondition &Each) {
            return Each.Rounds && Each.Rounds->Count == &Symbol;
          }));
}

} // namespace

Solution Judge::solve(const Conditions &All, bool UsesSolver) {
  Ranges Limits;
  // The second time round, later conditions narrow the earlier ones.
  for (int Time = 0; Time < 2; ++Time)
    for (const Term *Condition : All)
      if (!Limits.assume(*Condition) || !Limits.isConsistent(*Condition))
        return {Solution::Impossible};
  if (std::optional<Witness> Found = search(All, Limits))
    return {Solution::Found, std::move(*Found)};
  if (!UsesSolver)
    return {};
  if (SolverCalls == MaxSolverCalls) {
    ++Exhausted;
    return {};
  }
  ++SolverCalls;
  // What the conditions say of a compound term must not simplify them.
  Ranges OfSymbols;
  Evaluator Program(All);
  for (const Term *Symbol : Program.symbols())
    OfSymbols.narrow(*Symbol, Limits.of(*Symbol));
  Solution Found = Z3.solve(All, OfSymbols);
  if (Found.Is == Solution::Found &&
      !llvm::all_of(All, [&](const Term *Condition) {
        return evaluate(*Condition, Found.Values).value_or(0) != 0;
      }))
    return {};
  return Found;
}

const Solution &Judge::satisfy(const Conditions &All, bool UsesSolver) {
  auto [Known, IsNew] = Solved.try_emplace({All, UsesSolver});
  if (IsNew)
    Known->second = solve(All, UsesSolver);
  return Known->second;
}

std::vector<Judge::Cluster> Judge::clusters(const Conditions &All) {
  llvm::IntEqClasses Linked(All.size());
  llvm::MapVector<const Term *, unsigned> FirstUse;
  for (auto [At, Condition] : llvm::enumerate(All))
    for (const Term *Symbol : Condition->symbols())
      Linked.join(At, FirstUse.try_emplace(Symbol, At).first->second);
  Linked.compress();
  std::vector<Cluster> Found(Linked.getNumClasses());
  for (auto [At, Condition] : llvm::enumerate(All))
    Found[Linked[At]].All.push_back(Condition);
  for (auto [Symbol, At] : FirstUse)
    Found[Linked[At]].Symbols.push_back(Symbol);
  return Found;
}

/// The violation is the first of the linked conditions.
Answer Judge::decide(const Question &Asked, const Cluster &Linked,
                     const Term *Violation) {
  const Solution &Example = satisfy(Linked.All, Asked.UsesSolver);
  if (Example.Is != Solution::Found)
    return {Example.Is == Solution::Impossible ? Verdict::Refuted
                                               : Verdict::Unknown};
  Conditions Avoided = Linked.All;
  Avoided.front() = Numbers.negation(Violation);
  if (satisfy(Avoided, Asked.UsesSolver).Is == Solution::Impossible)
    return {Verdict::Definite, Example.Values};
  if (llvm::all_of(Linked.Symbols,
                   [&](const Term *Symbol) { return isFree(*Symbol, Asked); }))
    return {Verdict::Witnessed, Example.Values};
  return {};
}

Answer Judge::decide(const Question &Asked) {
  Terms::Substitution Replaced;
  for (auto [Symbol, Number] : Asked.Fixed)
    Replaced[Symbol] = Numbers.constant(Number);
  const Term *Violation = Asked.Violation
                              ? Numbers.substitute(Asked.Violation, Replaced)
                              : Numbers.constant(1);
  if (Violation->Range.truth() == false)
    return {Verdict::Refuted};
  llvm::SetVector<const Term *> Parts;
  for (const Term *Condition : Asked.Given)
    split(Numbers.substitute(Condition, Replaced), Parts);
  for (const BranchCondition &Each : branches(Asked.Path))
    if (Each.Condition)
      split(Numbers.substitute(Each.Condition, Replaced), Parts);
  Conditions All{Violation};
  llvm::append_range(All, Parts);

  // The violation's cluster comes first, and is the likeliest to be refuted.
  std::vector<Cluster> Linked = clusters(All);
  Answer Result = decide(Asked, Linked.front(), Violation);
  for (const Cluster &Other : llvm::drop_begin(Linked)) {
    if (!Result.happens())
      return Result;
    const Solution &Example = satisfy(Other.All, Asked.UsesSolver);
    if (Example.Is != Solution::Found)
      return {Example.Is == Solution::Impossible ? Verdict::Refuted
                                                 : Verdict::Unknown};
    Result.Values.insert(Example.Values.begin(), Example.Values.end());
  }
  Result.Values.insert(Asked.Fixed.begin(), Asked.Fixed.end());
  for (const BranchCondition &Each : branches(Asked.Path))
    if (Result.happens() && Each.Rounds &&
        !reaches(*Each.Rounds, Result.Values))
      return {};
  return Result;
}

} // namespace cuda_tidy
