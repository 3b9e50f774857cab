#include "tool/validate/Judge.h"
#include "tool/validate/DriverRuling.h"
#include "tool/validate/Lab.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <future>

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

Ruling ruleOnProgram(const Program &P, const Evidence &Before,
                     const Evidence &After) {
  if (!Before.Run && !After.Run)
    return {Verdict::Inconclusive, "it does not build before the fixes either"};
  if (!After.Run)
    return {Verdict::Refuted, "it does not build after the fixes"};
  if (Before.Run && After.Run->hitLimit() && Before.Run->How == After.Run->How)
    return {Verdict::Inconclusive, "both versions were " +
                                       After.Run->describe() +
                                       "; see --timeout and --max-output"};
  if (!After.isRight()) {
    if (!Before.isRight() &&
        any_of(P.Remaining, [](const Finding &F) { return !F.HasFix; }))
      return {Verdict::StillFailing,
              After.failure() + ", and a finding without a fix remains"};
    return {Verdict::Refuted, "after the fixes: " + After.failure()};
  }
  if (P.Before == P.After)
    return {Verdict::Inconclusive, "no fix was made, and the run is right"};
  if (!Before.isRight())
    return {Verdict::Confirmed, "before the fixes: " + Before.failure()};
  if (!P.ExpectedOutput && Before.Run->Out != After.Run->Out)
    return {Verdict::Inconclusive,
            "the output changed, and nothing says which is right"};
  return {Verdict::Preserved, "right before and after"};
}

class Trial {
public:
  Trial(const Program &P, Lab &Bench, Judgement &J)
      : P(P), Bench(Bench), J(J), Groups(P.Fixes.size()) {}

  Error run();

private:
  Expected<std::vector<Evidence>> examineAll(ArrayRef<Tree> Versions);
  Error tryVariants(function_ref<bool(const Variant &)> Wanted,
                    function_ref<void(const Variant &, const Evidence &)> Use);
  Error examineBothVersions();
  Expected<bool> excuseOldComplaint();
  Error findNeededFixes();
  Error findCulprits();
  void demoteUnreachedFixes();
  void ruleOnAllTogether();
  void numberGroups();
  void addCaveats();

  bool isConfirmed(int64_t Number) const {
    return J.Fixes[Number].Result == Verdict::Confirmed;
  }

  const Program &P;
  Lab &Bench;
  Judgement &J;
  IntEqClasses Groups;
  /// The fixes that a failure was traced to one by one. They were reached.
  std::vector<int64_t> NeededAlone;
  std::vector<std::string> ToolsLeftOut;
};

Expected<std::vector<Evidence>> Trial::examineAll(ArrayRef<Tree> Versions) {
  std::vector<Evidence> Results(Versions.size());
  std::vector<std::future<std::string>> Pending;
  for (size_t I = 0; I < Versions.size(); ++I) {
    if (J.Before && Versions[I] == P.Before)
      Results[I] = *J.Before;
    else
      Pending.push_back(std::async(std::launch::async, [&, I] {
        return toString(
            Bench.examine(P, Versions[I], ToolsLeftOut).moveInto(Results[I]));
      }));
  }
  for (std::future<std::string> &Task : Pending)
    if (std::string Trouble = Task.get(); !Trouble.empty())
      return createStringError(Trouble);
  return Results;
}

Error Trial::tryVariants(
    function_ref<bool(const Variant &)> Wanted,
    function_ref<void(const Variant &, const Evidence &)> Use) {
  std::vector<const Variant *> Chosen;
  for (const Variant &V : make_filter_range(P.Variants, Wanted))
    Chosen.push_back(&V);
  // In batches, because each version is a whole tree in memory.
  for (ArrayRef<const Variant *> Rest = Chosen; !Rest.empty();) {
    ArrayRef<const Variant *> Batch = Rest.take_front(16);
    Rest = Rest.drop_front(Batch.size());
    std::vector<Tree> Versions;
    for (const Variant *V : Batch)
      Versions.push_back(withChanges(P.After, V->Changed));
    Expected<std::vector<Evidence>> Results = examineAll(Versions);
    if (!Results)
      return Results.takeError();
    for (auto [V, E] : zip(Batch, *Results))
      Use(*V, E);
  }
  return Error::success();
}

/// For a program that the fixes repaired: which of them did it take?
Error Trial::findNeededFixes() {
  const FixRuling Inseparable = {
      {Verdict::NotRun, "without the group: " + J.Before->failure()}};
  J.Fixes.assign(P.Fixes.size(), Inseparable);
  auto Use = [&](const Variant &V, const Evidence &E) {
    // A build that breaks shows that fixes belong together, not that they work.
    if (!E.Run && J.Before->Run)
      return;
    for (int64_t Number : V.Skipped) {
      Ruling &R = J.Fixes[Number];
      if (!E.isRight())
        R = {Verdict::Confirmed,
             (V.Omitted.size() == 1 ? "without it: " : "without the group: ") +
                 E.failure()};
      else if (V.Skipped.size() == 1 && E.Run->Out != J.After->Run->Out &&
               !P.ExpectedOutput)
        R = {Verdict::Inconclusive,
             "it changes the output, and nothing says which is right"};
      else if (V.Skipped.size() == 1)
        R = {Verdict::Preserved, "the run is also right without it"};
    }
    if (E.isRight())
      return;
    if (V.Omitted.size() == 1)
      NeededAlone.push_back(V.Omitted[0]);
    for (int64_t Number : V.Omitted)
      Groups.join(V.Skipped[0], Number);
  };
  for (size_t Size : {1, 2})
    if (Error Failure = tryVariants(
            [&](const Variant &V) {
              return V.Skipped.size() == Size &&
                     none_of(V.Skipped,
                             [&](int64_t N) { return isConfirmed(N); });
            },
            Use))
      return Failure;

  // What is left can only be judged with the whole set, which the original
  // program is without.
  bool AnyConfirmed = any_of(J.Fixes, [](const FixRuling &R) {
    return R.Result == Verdict::Confirmed;
  });
  for (auto [Number, R] : enumerate(J.Fixes))
    if (R.Result == Verdict::NotRun || !AnyConfirmed) {
      R = {{Verdict::Confirmed, Inseparable.Reason}};
      for (size_t Other = 0; Other < P.Fixes.size(); ++Other)
        Groups.join(Number, Other);
    }
  // Fixes of one line repair one call, each being of no use without the rest.
  for (int64_t One : NeededAlone)
    for (int64_t Other : NeededAlone)
      if (P.Fixes[One].File == P.Fixes[Other].File &&
          P.Fixes[One].Line == P.Fixes[Other].Line)
        Groups.join(One, Other);
  return Error::success();
}

/// For a refuted program: is it right with all its fixes but one?
Error Trial::findCulprits() {
  std::vector<int64_t> Culprits;
  if (Error Failure =
          tryVariants([](const Variant &V) { return V.Skipped.size() == 1; },
                      [&](const Variant &V, const Evidence &E) {
                        if (E.isRight())
                          append_range(Culprits, V.Omitted);
                      }))
    return Failure;
  if (Culprits.empty()) {
    ruleOnAllTogether();
    return Error::success();
  }
  J.Fixes.assign(P.Fixes.size(),
                 {{Verdict::Inconclusive, "another fix breaks the program"}});
  for (int64_t Number : Culprits)
    J.Fixes[Number] = {{Verdict::Refuted, "the run is right without it"}};
  return Error::success();
}

void Trial::demoteUnreachedFixes() {
  if (NeededAlone.size() == P.Fixes.size())
    return;
  Expected<Coverage> Lines = Bench.cover(P);
  if (!Lines) {
    J.Caveats.push_back("which lines the run reached is not known: " +
                        toString(Lines.takeError()));
    return;
  }
  for (auto [Number, F] : enumerate(P.Fixes))
    if (!is_contained(NeededAlone, int64_t(Number)) && Lines->missed(F))
      J.Fixes[Number] = {{Verdict::Inconclusive, "the run never reached it"}};
}

void Trial::ruleOnAllTogether() {
  J.Fixes.assign(P.Fixes.size(), {{J.Result, J.Reason}});
  for (size_t Number = 1; Number < P.Fixes.size(); ++Number)
    Groups.join(0, Number);
}

/// A group is the fixes that were joined and share a verdict.
void Trial::numberGroups() {
  std::map<std::pair<unsigned, Verdict>, std::vector<FixRuling *>> Members;
  for (auto [Number, R] : enumerate(J.Fixes))
    Members[{Groups.findLeader(Number), R.Result}].push_back(&R);
  unsigned Count = 0;
  for (const std::vector<FixRuling *> &Group : make_second_range(Members))
    if (Group.size() > 1) {
      ++Count;
      for (FixRuling *R : Group)
        R->Group = Count;
    }
}

void Trial::addCaveats() {
  if (!P.ExpectedOutput && !P.Test)
    J.Caveats.emplace_back(
        "no expected output: only errors and crashes were judged");
  if (J.After->Run && !J.After->Run->HadProbe)
    J.Caveats.emplace_back("CUDA errors were not collected: the probe did not "
                           "get into the program that ran");
  if (Bench.machine().Sanitizer.empty() && !P.Test && J.After->Run &&
      !J.After->Run->OtherAllocator.empty())
    J.Caveats.push_back("nothing looked for overruns of memory from " +
                        J.After->Run->OtherAllocator);
  for (const auto &[Checker, Why] : J.After->Undecided)
    J.Caveats.push_back(formatv(
        "{0}{1} reached no result: {2}",
        Checker == GuardPagesName ? "" : "compute-sanitizer's ", Checker, Why));
}

/// A race that the program had anyway says nothing against a fix of a copy.
/// Leaves the tool out, and returns true, if that is the kind of complaint.
Expected<bool> Trial::excuseOldComplaint() {
  for (const SanitizerTool &Tool : sanitizerTools().drop_front()) {
    if (Tool.Name != J.After->Tool || P.Test || P.Fixes.empty() ||
        any_of(P.Fixes, [&](const Fix &F) {
          return StringRef(F.Check).contains(Tool.Subject);
        }))
      continue;
    Expected<bool> IsOld =
        J.Before->Tool == Tool.Name ? true : Bench.complains(P, P.Before, Tool);
    if (!IsOld || !*IsOld)
      return IsOld;
    ToolsLeftOut.push_back(Tool.Name.str());
    J.Caveats.push_back(("left out, since " + Tool.Name +
                         " complains before the fixes too: " +
                         StringRef(*J.After->Complaint).split('\n').first)
                            .str());
    return true;
  }
  return false;
}

Error Trial::examineBothVersions() {
  J.Before.reset();
  std::vector<Tree> Versions = {P.Before};
  if (!(P.After == P.Before))
    Versions.push_back(P.After);
  Expected<std::vector<Evidence>> Results = examineAll(Versions);
  if (!Results)
    return Results.takeError();
  J.Before = Results->front();
  J.After = Results->back();
  return Error::success();
}

Error Trial::run() {
  for (bool Again = true; Again;) {
    if (Error Failure = examineBothVersions())
      return Failure;
    if (Error Failure = excuseOldComplaint().moveInto(Again))
      return Failure;
  }
  Ruling &Whole = J;
  Whole = (P.Test ? ruleOnDriver : ruleOnProgram)(P, *J.Before, *J.After);
  if (J.Result == Verdict::Confirmed &&
      J.After->Undecided.count(J.Before->Tool))
    Whole = {Verdict::Inconclusive,
             "only " + J.Before->Tool +
                 " saw the mistake, and reached no result after the fixes"};
  addCaveats();

  if (P.Test) {
    ruleOnAllTogether();
  } else if (J.Result == Verdict::Confirmed) {
    if (Error Failure = findNeededFixes())
      return Failure;
  } else if (J.Result == Verdict::Refuted && P.Fixes.size() > 1) {
    if (Error Failure = findCulprits())
      return Failure;
  } else {
    ruleOnAllTogether();
  }
  if (passes(J.Result) && !P.Test)
    demoteUnreachedFixes();
  numberGroups();
  return Error::success();
}

/// Only the ends of long texts are reported, and a flood is large.
void trim(std::optional<Evidence> &E) {
  constexpr size_t Kept = 4000;
  if (!E)
    return;
  E->Build.Out = StringRef(E->Build.Out).take_back(Kept).str();
  E->Build.Err = E->Build.Err.substr(0, Kept);
  if (E->Run) {
    E->Run->Out = E->Run->Out.substr(0, Kept);
    E->Run->Err = StringRef(E->Run->Err).take_back(Kept).str();
  }
}

} // namespace

StringRef nameOf(Verdict V) {
  constexpr StringLiteral Names[] = {
      "confirmed",  "preserved",    "refuted", "still failing",
      "reproduced", "inconclusive", "not run"};
  return Names[static_cast<int>(V)];
}

bool Judgement::passesInFull() const {
  return passes(Result) &&
         all_of(Fixes, [](const FixRuling &R) { return passes(R.Result); });
}

Judgement judge(const Program &P, Lab &Bench) {
  Judgement J;
  J.Subject = &P;
  auto GiveUp = [&](Verdict V, std::string Reason) {
    static_cast<Ruling &>(J) = {V, std::move(Reason)};
    J.Fixes.assign(P.Fixes.size(), {{V, ""}});
  };
  if (!P.Problem.empty())
    GiveUp(Verdict::Inconclusive, P.Problem);
  else if (!Bench.machine().Obstacle.empty())
    GiveUp(Verdict::NotRun, Bench.machine().Obstacle);
  else if (Error Failure = Trial(P, Bench, J).run())
    GiveUp(Verdict::Inconclusive, toString(std::move(Failure)));
  // Some of its evidence may be missing.
  if (wasInterrupted()) {
    J = {{}, &P};
    GiveUp(Verdict::NotRun, "interrupted");
  }
  trim(J.Before);
  trim(J.After);
  return J;
}

} // namespace cuda_tidy::validate
