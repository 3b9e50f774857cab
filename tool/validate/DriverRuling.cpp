#include "tool/validate/DriverRuling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

/// For each check, words of which one is in a failure that bears it out.
constexpr std::pair<StringLiteral, StringLiteral> Symptoms[] = {
    {"cuda-out-of-bounds", "IllegalAddress|Invalid __"},
    {"cuda-invalid-launch",
     "InvalidConfiguration|InvalidValue|LaunchOutOfResources"},
    {"cuda-grid-coverage", "no thread wrote"},
    {"cuda-size-overflow", "IllegalAddress|Invalid __|no thread wrote|"
                           "MemoryAllocation|InvalidValue"},
    {"cuda-misaligned-access", "MisalignedAddress"},
    {"cuda-missing-barrier", "Race reported"},
    {"cuda-divergent-barrier",
     "barriers differ|Barrier error|Race reported|stopped after"}};

/// What follows the heading, on each line that the driver wrote with it.
std::vector<StringRef> linesAfter(StringRef Heading, const Evidence &E) {
  std::vector<StringRef> Found;
  for (StringRef Line : split(E.Run->Err, '\n'))
    if (size_t At = Line.find(Heading); At != StringRef::npos)
      Found.push_back(Line.drop_front(At + Heading.size()));
  return Found;
}

/// The tested code may have ended the run before the driver saw the error.
std::string symptomOf(const Evidence &E) {
  std::vector<StringRef> Said = linesAfter("driver failed: ", E);
  if (!E.Run->succeeded() && !E.Run->Errors.empty() &&
      (Said.empty() || !Said.back().starts_with("cudaError")))
    return describe(E.Run->Errors.front());
  return Said.empty() ? E.failure() : Said.back().str();
}

bool bearsOut(StringRef Check, StringRef Symptom) {
  return any_of(Symptoms, [&](const auto &Each) {
    return Each.first == Check &&
           any_of(split(Each.second, '|'),
                  [&](StringRef Word) { return Symptom.contains(Word); });
  });
}

/// By buffer, how many values the call changed while it had room to overrun.
std::map<StringRef, uint64_t> changesIn(const Evidence &E) {
  std::map<StringRef, uint64_t> Counts;
  for (StringRef Line : linesAfter("driver saw changes: ", E))
    if (auto [Digits, Name] = Line.split(' '); !Name.empty())
      to_integer(Digits, Counts[Name]);
  return Counts;
}

/// A kernel that does nothing makes no mistake either.
std::optional<Ruling> findLostWork(StringRef Check, const Evidence &Before,
                                   const Evidence &After) {
  std::map<StringRef, uint64_t> Old = changesIn(Before), New = changesIn(After);
  auto IsIdle = [](const std::map<StringRef, uint64_t> &Counts) {
    return !Counts.empty() &&
           all_of(make_second_range(Counts), std::logical_not());
  };
  if (IsIdle(New) && !IsIdle(Old))
    return Ruling{Old.empty() ? Verdict::Inconclusive : Verdict::Refuted,
                  "after the fix, the call changes none of its buffers"};
  // With a race, what changes is a matter of chance.
  if (Check == "cuda-out-of-bounds")
    for (auto [Name, Count] : New)
      if (Count < Old[Name])
        return Ruling{
            Verdict::Inconclusive,
            formatv("the fault is gone, but the call now changes fewer "
                    "elements of '{0}'",
                    Name)};
  return std::nullopt;
}

Ruling ruleOnLastingFailure(const Program &P, const Evidence &Before,
                            const Evidence &After) {
  std::string Symptom = symptomOf(After);
  if (!P.Remaining.empty())
    return {Verdict::StillFailing,
            Symptom + ", and another finding in that code remains"};
  if (!P.Test->BlindSpot.empty())
    return {Verdict::Inconclusive, Symptom + ", but " + P.Test->BlindSpot};
  if (StringRef(Symptom).starts_with("barriers differ") &&
      !P.Test->IsStillReported)
    return {Verdict::Inconclusive,
            Symptom + ", which is right if one of them has returned"};
  // The first fault kept the kernel from meeting the rest of its data.
  if (!Before.Run->Errors.empty() && !bearsOut(P.Test->Check, Symptom))
    return {Verdict::Inconclusive,
            "after the fix it fails in another way, for which the made-up data "
            "may be to blame: " +
                Symptom};
  return {Verdict::Refuted, "after the fix: " + Symptom};
}

} // namespace

Ruling ruleOnDriver(const Program &P, const Evidence &Before,
                    const Evidence &After) {
  if (!Before.Run)
    return {Verdict::Inconclusive, "the driver does not build"};
  if (!After.Run)
    return {Verdict::Refuted, "it does not build after the fix"};
  for (const Evidence *E : {&Before, &After})
    for (StringRef Why : linesAfter("driver cannot tell: ", *E))
      return {Verdict::Inconclusive, "the driver cannot tell: " + Why.str()};
  if (Before.isRight())
    return After.isRight()
               ? Ruling{Verdict::Inconclusive, "the driver runs right, so it "
                                               "does not show the finding"}
               : Ruling{Verdict::Refuted, "after the fix: " + symptomOf(After)};

  std::string Symptom = symptomOf(Before);
  if (!bearsOut(P.Test->Check, Symptom))
    return {Verdict::Inconclusive,
            "the driver fails in another way than the finding says: " +
                Symptom};
  if (P.Before == P.After)
    return {Verdict::Reproduced, Symptom + ", and there is no fix to judge"};
  if (!After.isRight())
    return ruleOnLastingFailure(P, Before, After);
  return findLostWork(P.Test->Check, Before, After)
      .value_or(Ruling{Verdict::Confirmed, "before the fix: " + Symptom});
}

} // namespace cuda_tidy::validate
