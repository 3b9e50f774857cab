#include "tool/driver/Outcome.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// The passes can word one mistake differently, so the place decides.
auto placeOf(const Finding &F) {
  return std::tie(F.Where.File, F.Where.Line, F.Where.Column, F.Check);
}

std::vector<const Finding *> findingsOf(const Outcome &O) {
  std::vector<const Finding *> Findings;
  std::set<decltype(placeOf(Finding()))> EarlierPasses;
  for (const auto &Pass : O.Passes) {
    for (const Finding &F : Pass->Findings)
      if (!EarlierPasses.count(placeOf(F)))
        Findings.push_back(&F);
    for (const Finding &F : Pass->Findings)
      EarlierPasses.insert(placeOf(F));
  }
  return Findings;
}

auto editsIn(const Fix &Repair, StringRef File) {
  std::vector<std::tuple<unsigned, unsigned, StringRef>> Edits;
  for (const Edit &E : Repair.Edits)
    if (E.File == File)
      Edits.emplace_back(E.Offset, E.Length, E.Text);
  return Edits;
}

/// Two units see a finding in a header. Each may add edits in files of its own,
/// but unless they agree on the rest there is no fix.
std::optional<Fix> combine(const std::optional<Fix> &A,
                           const std::optional<Fix> &B) {
  if (!A || !B || A->Kind != B->Kind)
    return std::nullopt;
  Fix Both = *A;
  for (const Edit &E : B->Edits) {
    auto Known = editsIn(*A, E.File);
    if (Known.empty())
      Both.Edits.push_back(E);
    else if (Known != editsIn(*B, E.File))
      return std::nullopt;
  }
  return Both;
}

} // namespace

std::vector<Problem> Outcome::problems() const {
  std::vector<Problem> All;
  std::set<std::tuple<StringRef, unsigned, unsigned, StringRef>> Seen;
  for (const auto &Pass : Passes)
    for (const Problem &P : Pass->Problems)
      if ((!P.IsInDeviceCode || Pass == Passes.back()) &&
          Seen.emplace(P.File, P.Line, P.Column, P.Message).second)
        All.push_back(P);
  return All;
}

std::set<std::string> Outcome::files() const {
  std::set<std::string> Files{Linted->File};
  for (const auto &Pass : Passes)
    for (const auto &[Path, Digest] : Pass->Files)
      Files.insert(Path);
  return Files;
}

std::vector<Finding> mergeFindings(
    ArrayRef<Outcome> Outcomes,
    function_ref<bool(const Target &, const std::string &File)> IsWanted) {
  std::map<Finding, std::optional<Fix>> Repairs;
  std::set<Finding> Disputed;
  for (const Outcome &O : Outcomes)
    for (const Finding *F : findingsOf(O)) {
      if (!IsWanted(*O.Linted, F->Where.File))
        continue;
      auto [Known, IsNew] = Repairs.try_emplace(*F, F->Repair);
      if (IsNew)
        continue;
      Known->second = combine(Known->second, F->Repair);
      if (!llvm::equal(Known->first.Alternatives, F->Alternatives,
                       [](const Fix &A, const Fix &B) {
                         return combine(A, B).has_value();
                       }))
        Disputed.insert(*F);
    }

  std::vector<Finding> Merged;
  for (auto &[F, Repair] : Repairs) {
    Merged.emplace_back(F).Repair = std::move(Repair);
    if (Disputed.count(F))
      Merged.back().Alternatives.clear();
  }
  return Merged;
}

} // namespace cuda_tidy
