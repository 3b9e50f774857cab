#include "tool/driver/Preambles.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Clang merges the tables of names of a longer chain at every parse, which
/// loads most of their declarations.
constexpr size_t MaxChain = 4;
/// In the bytes that offers are weighed in.
constexpr double PreludeWeight = 2'000'000, FixedCost = 25'000;
/// What precompiling costs, in parses.
constexpr double BuildCost = 1.5;

sys::TimePoint<> timeOf(const Twine &Path) {
  sys::fs::file_status Status;
  return sys::fs::status(Path, Status) ? sys::TimePoint<>()
                                       : Status.getLastModificationTime();
}

/// How many parses the unit is expected to spare.
unsigned usesOf(Preambles::Outlook Ahead, const Opening::Offer &Offered) {
  bool Recurs = Ahead == Preambles::Outlook::BeingEdited ||
                (Ahead == Preambles::Outlook::Perhaps && !Offered.HasOwnCode);
  return Recurs ? 4 : 1;
}

} // namespace

void Preambles::provide(std::vector<Request> Requests) {
  Clients Group;
  for (Request &Each : Requests) {
    const Unit &Source = *Each.Source;
    // Whoever saved a header after the source is probably still at it.
    bool IsSaved = !Edits.count(identityOf(Source.Path));
    Opening Includes(Source, Each.Text, Disk, [&](StringRef Header) {
      return (!Edits.empty() && Edits.count(identityOf(Header))) ||
             (Each.Ahead == Outlook::BeingEdited && IsSaved &&
              timeOf(Header) > timeOf(Source.Path));
    });
    Group.push_back(
        &All.emplace_back(Client{std::move(Each), std::move(Includes)}));
  }
  plan(Group);
}

std::vector<Opening::Offer> Preambles::offersOf(const Client &C) const {
  if (chainOf(C.Chosen.Over).size() == MaxChain)
    return {};
  std::vector<Opening::Offer> Offers{
      {{}, static_cast<uint64_t>(PreludeWeight), /*IsLibrary=*/true}};
  if (C.Chosen.Over || C.Asked.Source->Language != SourceLanguage::Cuda)
    Offers = C.Includes.offers(C.Chosen.Over);
  erase_if(Offers, [&](const Opening::Offer &Each) {
    return Each.IsLibrary ? C.RefusesLibraries : C.RefusesInOrder;
  });
  return Offers;
}

/// Most `-I` folders make no difference to a library's headers, so a preamble
/// that is built without them serves many projects.
PreambleStore::Footing Preambles::footingOf(const Client &C,
                                            bool HasOwnCode) const {
  const Preamble *Base = C.Chosen.Over;
  return Store.footing(*C.Asked.Source, C.Asked.Pass, Base,
                       !HasOwnCode && !C.IsShadowed &&
                           (!Base || Base->IsShared));
}

bool Preambles::take(Client &C, const Preamble &Next) {
  if (Store.isShadowed(Next, *C.Asked.Source)) {
    C.IsShadowed = true;
    return false;
  }
  Opening::Fit Fit = C.Includes.fitOf(Next);
  if (!Next.Image || Fit == Opening::Fit::No ||
      (!Edits.empty() &&
       any_of(make_first_range(Next.Files),
              [&](StringRef File) { return Edits.count(identityOf(File)); })))
    return false;
  C.Chosen.Over = &Next;
  if (!Next.Headers.empty())
    C.Chosen.Presumed.assign(C.Includes.presumed().begin(),
                             C.Includes.presumed().end());
  // What stood in the way may be part of it.
  C.RefusesLibraries = false;
  C.Chosen.IsAheadOfCode |= Fit == Opening::Fit::AheadOfCode;
  return true;
}

/// Takes the weightiest preamble of the cache that fits, if there is one.
bool Preambles::takeKnown(Client &C) {
  ArrayRef<Opening::Offer> Offers = C.Offers;
  if (Offers.empty())
    return false;
  std::vector<Opening::Offer> Known;
  for (const Opening::Offer &Each : Offers)
    if (!Each.IsLibrary || Each.Headers.empty())
      Known.push_back(Each);
  for (const PreambleStore::Headers &Names :
       Store.builtOn(footingOf(C, /*HasOwnCode=*/false))) {
    Opening::Offer Sum{{}, 0, /*IsLibrary=*/true};
    for (const Opening::Offer &Each : Offers)
      if (Each.IsLibrary && !Each.Headers.empty() &&
          is_contained(Names, Each.Headers.front())) {
        Sum.Headers.push_back(Each.Headers.front());
        Sum.Weight += Each.Weight;
      }
    sort(Sum.Headers);
    if (!Names.empty() && Sum.Headers == Names)
      Known.push_back(std::move(Sum));
  }
  sort(Known, [](const Opening::Offer &A, const Opening::Offer &B) {
    return std::tie(B.Weight, A.Headers) < std::tie(A.Weight, B.Headers);
  });
  bool WasShadowed = C.IsShadowed;
  return any_of(Known, [&](const Opening::Offer &Each) {
    PreambleStore::Footing Place = footingOf(C, Each.HasOwnCode);
    const Preamble *Next = is_contained(Store.builtOn(Place), Each.Headers)
                               ? Store.find(Place, Each.Headers)
                               : nullptr;
    // Once it is shadowed, other preambles come into question.
    return Next && (take(C, *Next) || C.IsShadowed != WasShadowed);
  });
}

/// A preamble that some clients would like.
struct Preambles::Wish {
  Opening::Offer Offered;
  Clients Takers;

  /// With a library go all the others that each taker includes.
  Opening::Offer whole() const {
    if (!Offered.IsLibrary || Offered.Headers.empty())
      return Offered;
    std::map<std::pair<StringRef, uint64_t>, size_t> Includers;
    for (const Client *C : Takers)
      for (const Opening::Offer &Each : C->Offers)
        if (Each.IsLibrary)
          ++Includers[{Each.Headers.front(), Each.Weight}];
    Opening::Offer Common{{}, 0, /*IsLibrary=*/true};
    for (auto [Header, Count] : Includers)
      if (Count == Takers.size()) {
        Common.Headers.push_back(Header.first.str());
        Common.Weight += Header.second;
      }
    return Common;
  }

  /// Whether this one's headers are the first of the other's, and more want it.
  bool underlies(const Wish &Other) const {
    ArrayRef<std::string> Own = Offered.Headers;
    return !Offered.IsLibrary && Takers.size() > Other.Takers.size() &&
           ArrayRef(Other.Offered.Headers).take_front(Own.size()) == Own &&
           is_contained(Takers, Other.Takers.front());
  }

  double gain() const {
    double Uses = 0;
    for (const Client *C : Takers)
      Uses += usesOf(C->Asked.Ahead, Offered);
    return (Uses - BuildCost) * static_cast<double>(whole().Weight) - FixedCost;
  }
};

void Preambles::plan(const Clients &Group) {
  std::map<std::pair<std::string, PreambleStore::Headers>, Wish> Wishes;
  for (Client *C : Group) {
    do
      C->Offers = offersOf(*C);
    while (takeKnown(*C));
    if (!Store.canBuild())
      continue;
    std::string Places[] = {footingOf(*C, false).Key, footingOf(*C, true).Key};
    for (const Opening::Offer &Each : C->Offers)
      Wishes.try_emplace({Places[Each.HasOwnCode], Each.Headers}, Wish{Each})
          .first->second.Takers.push_back(C);
  }

  // What most units share goes lowest, or it would be built on each of the
  // others. Small things must not use up the chain, though.
  std::multimap<double, Wish *, std::greater<>> ByMerit;
  for (Wish &Each : make_second_range(Wishes))
    if (double Gain = Each.gain(); Gain > 0)
      ByMerit.emplace(Gain * static_cast<double>(Each.Takers.size()), &Each);
  DenseSet<Client *> Served;
  auto Pays = [&](Wish *Each) {
    erase_if(Each->Takers, [&](Client *C) { return Served.contains(C); });
    return Each->gain() > 0;
  };
  for (Wish *Each : make_second_range(ByMerit)) {
    if (!Pays(Each))
      continue;
    // The size of a foreign header is a guess, so none is precompiled twice.
    for (Wish *Lower : make_second_range(ByMerit))
      if (Lower->underlies(*Each) && Pays(Lower) && Lower->underlies(*Each))
        Each = Lower;
    Served.insert_range(Each->Takers);
    order(Each->Takers, Each->whole());
  }
  for (Client *C : Group)
    if (!Served.contains(C))
      C->Asked.Then(C->Chosen);
}

void Preambles::order(const Clients &Takers, const Opening::Offer &Wanted) {
  const PreambleStore::Headers &Names = Wanted.Headers;
  auto Then = [this, Takers, IsLibrary = Wanted.IsLibrary](const Preamble *P) {
    for (Client *C : Takers)
      if (bool WasShadowed = C->IsShadowed;
          (!P || !take(*C, *P)) && C->IsShadowed == WasShadowed)
        (IsLibrary ? C->RefusesLibraries : C->RefusesInOrder) = true;
    plan(Takers);
  };
  PreambleStore::Footing Place = footingOf(*Takers.front(), Wanted.HasOwnCode);
  if (const Preamble *Known = Store.find(Place, Names))
    Then(Known);
  else
    Store.build(Place, Names, Then);
}

} // namespace cuda_tidy
