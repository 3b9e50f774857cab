#include "tool/driver/Exchange.h"
#include "checks/FrontEnd.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/CalleesFirst.h"
#include <numeric>

using namespace llvm;

namespace cuda_tidy {
namespace {

/// How often a unit takes new summaries. Only recursion across files may never
/// settle.
constexpr unsigned MaxChanges = 8;

const TextPairs::value_type *exportOf(const UnitResult &Result, StringRef Key) {
  auto Found = partition_point(Result.ExportedSummaries, [&](const auto &Each) {
    return Each.first < Key;
  });
  return Found != Result.ExportedSummaries.end() && Found->first == Key
             ? &*Found
             : nullptr;
}

/// Empty unless the key has exactly one meaning.
StringRef agreedSummary(StringRef Key, ArrayRef<ResultPtr> Lenders) {
  std::optional<StringRef> Agreed;
  for (const ResultPtr &Each : Lenders)
    if (const auto *Export = exportOf(*Each, Key)) {
      if (Agreed && *Agreed != Export->second)
        return "";
      Agreed = Export->second;
    }
  return Agreed.value_or("");
}

bool namesAbsentWords(StringRef Key, Neighbours &Others) {
  return Key.consume_front(FrontEnd::AbsentWords) && Others.lacksWords(Key);
}

} // namespace

std::vector<unsigned>
Exchange::Member::demands(const UnitResult &Result) const {
  std::vector<unsigned> Places;
  if (Runs->IsTarget) {
    Places.resize(Result.WantedSummaries.size());
    std::iota(Places.begin(), Places.end(), 0);
    return Places;
  }
  for (StringRef Key : Asked.keys())
    if (const auto *Export = exportOf(Result, Key))
      append_range(Places,
                   Result.Needs[Export - Result.ExportedSummaries.data()]);
  sort(Places);
  Places.erase(unique(Places), Places.end());
  return Places;
}

Exchange::Member &Exchange::add(UnitPass &P, bool Exports) {
  return Members.emplace_back(Member{&P, Exports, P.Result != nullptr});
}

void Exchange::traceDemand() {
  StringMap<SmallVector<Member *, 1>> Exporters;
  SetVector<Member *> Pending;
  for (Member &M : Members) {
    if (const UnitResult *Latest = M.Runs->latest(); Latest && M.Exports)
      for (const auto &[Key, Summary] : Latest->ExportedSummaries)
        Exporters[Key].push_back(&M);
    if (M.isNeeded())
      Pending.insert(&M);
  }
  while (!Pending.empty()) {
    Member &M = *Pending.pop_back_val();
    const UnitResult *Latest = M.Runs->latest();
    for (unsigned Place :
         Latest ? M.demands(*Latest) : std::vector<unsigned>()) {
      StringRef Key = Latest->WantedSummaries[Place];
      for (Member *Provider : Exporters.lookup(Key)) {
        M.Providers.insert(Provider);
        if (Provider->Asked.insert(Key).second && !Provider->Runs->IsTarget)
          Pending.insert(Provider);
      }
    }
  }
}

bool Exchange::agrees(const Member &M, const UnitResult &Result,
                      const Lenders &From) {
  return all_of(M.demands(Result), [&](unsigned Place) {
    StringRef Key = Result.WantedSummaries[Place];
    StringRef Summary = agreedSummary(Key, From);
    return Result.Imported[Place] ==
           (!Summary.empty() || namesAbsentWords(Key, Others) ? digest(Summary)
                                                              : "");
  });
}

/// What an earlier run imported may have lost its source, and functions that
/// call each other would keep it alive between them.
void Exchange::dropInherited() {
  for (bool Dropped = true; std::exchange(Dropped, false);)
    for (Member &M : Members) {
      if (!M.IsInherited || !M.isNeeded())
        continue;
      Lenders From;
      for (const Member *Provider : M.Providers)
        if (Provider->Runs->Result && Provider->Exports)
          From.push_back(Provider->Runs->Result);
      if (agrees(M, *M.Runs->Result, From))
        continue;
      M.Runs->Earlier = std::exchange(M.Runs->Result, nullptr);
      M.IsInherited = false;
      Dropped = true;
    }
}

/// For units that were never parsed, the text tells whom they call.
void Exchange::guessProviders() {
  std::vector<const Target *> Definers;
  std::vector<Member *> Unknown, Known;
  for (Member &M : Members) {
    if (!M.Runs->latest() && !std::exchange(M.IsGuessed, true))
      Unknown.push_back(&M);
    if (M.Exports && M.isNeeded()) {
      Known.push_back(&M);
      Definers.push_back(M.Runs->Linted);
    }
  }
  if (Unknown.empty() || Known.size() < 2)
    return;
  CallGuess Guess = Others.guessCallsOf(Definers);
  std::vector<std::pair<Member *, Member *>> Perhaps;
  for (Member *M : Unknown) {
    for (const CallGuess::Call &Each : Guess.callsOf(*M->Runs->Linted))
      M->Providers.insert(Known[Each.Definer]);
    for (size_t Owner : Guess.includedBy(*M->Runs->Linted))
      Perhaps.emplace_back(M, Known[Owner]);
  }
  addUnlessCyclic(Perhaps);
}

void Exchange::addUnlessCyclic(
    ArrayRef<std::pair<Member *, Member *>> Perhaps) {
  DenseMap<const Member *, size_t> Places;
  for (auto [Place, M] : enumerate(Members))
    Places[&M] = Place;
  std::vector<std::vector<size_t>> Edges(Members.size());
  for (auto [M, Its] : zip(Members, Edges))
    for (const Member *Provider : M.Providers)
      Its.push_back(Places[Provider]);
  for (auto [User, Provider] : Perhaps)
    Edges[Places[User]].push_back(Places[Provider]);
  CalleesFirst Order(Edges);
  for (auto [User, Provider] : Perhaps)
    if (!Order.shareCycle(Places[User], Places[Provider]))
      User->Providers.insert(Provider);
}

/// Visits the needed members in order. Each sees the new results of those
/// before it, and the old ones of the rest, so timing changes nothing. Returns
/// whether any result changed.
bool Exchange::sweep() {
  std::vector<Member *> Needed;
  DenseMap<const Member *, size_t> Numbers;
  std::vector<ResultPtr> Old;
  for (Member &M : Members)
    if (M.isNeeded()) {
      Numbers[&M] = Needed.size();
      Needed.push_back(&M);
      Old.push_back(M.Runs->Result);
    }
  std::vector<std::vector<size_t>> Providers(Needed.size());
  for (auto [M, Its] : zip(Needed, Providers))
    for (const Member *Provider : M->Providers)
      if (Provider->Exports)
        Its.push_back(Numbers.at(Provider));
  CalleesFirst Order(Providers);

  std::vector<Lenders> Sources(Needed.size());
  std::function<void()> VisitReady;
  auto Visit = [&](size_t Number) {
    Member &M = *Needed[Number];
    Lenders &From = Sources[Number];
    for (size_t Provider : Providers[Number])
      if (ResultPtr Lent = Order.precedes(Provider, Number)
                               ? Needed[Provider]->Runs->Result
                               : Old[Provider])
        From.push_back(std::move(Lent));
    auto Suits = [&](const UnitResult &Each) { return agrees(M, Each, From); };
    // A lender that has yet to be parsed would make it parse once more.
    bool IsEarly = From.size() < Providers[Number].size();
    if (M.Runs->Result &&
        (M.Changes >= MaxChanges || IsEarly || Suits(*M.Runs->Result)))
      return Order.finish(Number, /*HasChanged=*/false);
    ++M.Changes;
    M.IsInherited = false;
    if (ResultPtr Found = Work.find(*M.Runs, Suits)) {
      M.Runs->Result = std::move(Found);
      return Order.finish(Number, /*HasChanged=*/true);
    }
    auto Known = [&] {
      Summaries All;
      for (const ResultPtr &Lent : From)
        for (const auto &[Key, Own] : Lent->ExportedSummaries)
          All[Key] = agreedSummary(Key, From);
      // Once it has been parsed, it must not take its own word for a key.
      if (const UnitResult *Latest = M.Runs->latest())
        for (const std::string &Key : Latest->WantedSummaries)
          if (StringRef(Key).starts_with(FrontEnd::AbsentWords)
                  ? namesAbsentWords(Key, Others)
                  : M.Runs->Result != nullptr)
            All.try_emplace(Key);
      return All;
    };
    Work.parse(*M.Runs, Known, [&, Number] {
      Order.finish(Number, /*HasChanged=*/true);
      VisitReady();
    });
  };
  VisitReady = [&] {
    while (std::optional<size_t> Next = Order.next())
      Visit(*Next);
  };

  std::vector<UnitPass *> Coming;
  for (const Member *M : Needed)
    if (!M->Runs->Result &&
        !Work.find(*M->Runs, [](const UnitResult &) { return true; }))
      Coming.push_back(M->Runs);
  Work.prepare(Coming);
  VisitReady();
  Work.run();
  return any_of(zip(Needed, Old), [](const auto &Each) {
    return std::get<0>(Each)->Runs->Result != std::get<1>(Each);
  });
}

void Exchange::solve(function_ref<bool()> AddMembers) {
  for (bool AreNew = true;; AreNew = AddMembers()) {
    traceDemand();
    if (AreNew) {
      dropInherited();
      guessProviders();
    }
    if (!sweep())
      return;
  }
}

} // namespace cuda_tidy
