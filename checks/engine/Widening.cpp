#include "checks/engine/Widening.h"

using namespace clang;

namespace cuda_tidy {

/// Each round indexes an array with another term, so only the steps count.
static bool isAlike(const Extent &A, const Extent &B) {
  return A == B || (A.Index && B.Index && A.Offset == B.Offset &&
                    A.Stride == B.Stride && A.Size == B.Size);
}

static bool isVague(const Cell &Written) {
  const Value &Held = Written.Holds;
  if (Written.CopyOf)
    return Written.CopyOf->Cells.empty() &&
           Written.CopyOf->Rest == Contents::Opaque;
  return (Held.Is == Value::Unknown && !Held.Depends) ||
         Held.Is == Value::Number;
}

/// Whether a round that began with General has also covered Later.
static bool includes(const Cell &General, const Cell &Later) {
  const Value &A = General.Holds, &B = Later.Holds;
  if (!isAlike(General.Where, Later.Where))
    return false;
  if (isVague(General))
    return true;
  if (General.CopyOf || Later.CopyOf)
    return General.CopyOf == Later.CopyOf || Later.Where.Index;
  if (isSame(A, B))
    return true;
  // A guard that one round gave it says nothing of the next.
  bool MayBeUnset = A.IfSet && A.IfSet->From == Origin::Widened;
  if (A.Depends || (A.IfSet != B.IfSet && !MayBeUnset))
    return false;
  if (MayBeUnset && B.isUnset())
    return true;
  if (!A.Target || !B.Target)
    return false;
  if (!A.IsExact || objectOf(*A.Target).IsEither || Later.Where.Index)
    return A.space() == B.space() && A.family() == B.family();
  return A.Target == B.Target && B.IsExact &&
         (A.Index || (!B.Index && A.Offset == B.Offset));
}

bool Widening::isLocal(const Region &Each) const {
  return Each.Id >= FirstObject ||
         (Each.Is == Region::Variable && Each.Origin.Order > Started);
}

/// Whether a weaker start would tell the next round nothing new about it.
bool Widening::needsNoGuess(const Object &Each, const State &Start) const {
  const auto *Variable = dyn_cast_if_present<VarDecl>(Each.Decl);
  if (isLocal(Each) &&
      (Each.Is == Region::Temporary ||
       (Each.Is == Region::Variable && Variable->hasLocalStorage())))
    return true;
  // The next round would find other memory there, of which it knows as little.
  const Object *Root = &Each;
  while (Root->Parent)
    Root = Root->Parent;
  if (Root->Id >= FirstOfPass && Root->Is == Region::Input &&
      Root->SharedName.empty())
    return true;
  // The pass began knowing nothing of it, and unseen code makes each one do so.
  if (FirstOfPass != SIZE_MAX && Each.IsExposed &&
      Start.Epoch != Heap.Now.Epoch)
    if (SharedContents Known = Heap.contentsOf(Each, Start);
        Known->Cells.empty() && Known->Rest == Contents::Opaque)
      return true;
  return IsDead(Each);
}

std::vector<Widening::Change> Widening::changesSince(const State &Earlier) {
  std::vector<Change> Changes;
  Heap.Now.Objects.compare(Earlier.Objects, [&](const SharedContents &After,
                                                const SharedContents &Old) {
    // A global that the loop is the first to name is not its own.
    if (!After ||
        (isLocal(*After->Of) && !After->Of->IsExposed &&
         After->Of->Is != Region::Input) ||
        (!Old && After->Of->Is != Region::Input && !After->Of->IsExposed) ||
        needsNoGuess(*After->Of, Earlier))
      return;
    SharedContents Source = Heap.contentsOf(*After->Of, Earlier);
    for (const Cell &Written : After->Cells) {
      const Value &New = Written.Holds;
      if (Written.CopyOf || Written.Where.Index || (!New.Amount && !New.Target))
        continue;
      Value Was = Heap.read(*Source, Written.Where,
                            New.Target ? Store::Address : Store::Integer);
      if (New.Target
              ? Was.Target == New.Target && &numberIn(Was) != &numberIn(New)
              : Was.Amount && Was.Amount != New.Amount)
        Changes.push_back({After->Of, Written.Where, Was, New});
    }
  });
  return Changes;
}

const Term &Widening::numberIn(const Value &Held) {
  return Held.Amount ? *Held.Amount : *offsetOf(Numbers, Held);
}

void Widening::set(const Change &Changed, const Term *Later) {
  Heap.amend(*Changed.Of, Changed.Where, [&](Value &Held) {
    if (Held.Amount) {
      Held.Amount = Later;
    } else if (Held.Target == Changed.New.Target) {
      Held.Stride = commonStride(Changed.New, Changed.Old);
      Held.Offset = Changed.New.Offset;
      Held.Index = Numbers.binary(BO_Sub, Later, Numbers.constant(Held.Offset));
      Held.Depends = nullptr;
    }
  });
}

void Widening::teach(Lessons &Later) const {
  for (auto [Holder, Offset] : Failed)
    if (Holder->Decl)
      Later[{Holder->Decl->getLocation(), Offset}] =
          Guesses.at({Holder, Offset}).Is;
}

const Term *Widening::begin(const Lessons *Earlier) {
  Rounds = Numbers.symbol(Origin::Round, Int32, {1, INT32_MAX - 1});
  Stepped = changesSince(Before);
  for (const Change &Each : Stepped) {
    Progression Guess =
        Progression::guess(Numbers, numberIn(Each.Old), numberIn(Each.New),
                           Each.type(), *Rounds, FirstTerm);
    if (Earlier && Each.Of->Decl && Guess.Is != Progression::Unknown)
      if (auto Lesson =
              Earlier->find({Each.Of->Decl->getLocation(), Each.Where.Offset});
          Lesson != Earlier->end())
        Guess = Lesson->second == Progression::Stays
                    ? Progression::staying(numberIn(Each.New))
                    : Progression::unknown(Numbers, Each.type());
    Guesses[{Each.Of, Each.Where.Offset}] = Guess;
    set(Each, Guess.Later);
  }
  FirstOfPass = Heap.objects().size();
  return Rounds;
}

bool Widening::pointersDiffer(const State &Start) {
  bool Differs = false;
  Heap.Now.Objects.compare(Start.Objects, [&](const SharedContents &After,
                                              const SharedContents &) {
    if (!After || isLocal(*After->Of) || Differs ||
        needsNoGuess(*After->Of, Start))
      return;
    SharedContents Old = Heap.contentsOf(*After->Of, Start);
    Differs = Old->Rest != After->Rest ||
              llvm::any_of(
                  Old->Cells,
                  [&](const Cell &General) {
                    return !isVague(General) &&
                           llvm::none_of(After->Cells, [&](const Cell &Later) {
                             return isAlike(General.Where, Later.Where);
                           });
                  }) ||
              llvm::any_of(After->Cells, [&](const Cell &Later) {
                return llvm::none_of(Old->Cells, [&](const Cell &General) {
                  return includes(General, Later);
                });
              });
  });
  Heap.Now.Releases.compare(Start.Releases,
                            [&](const Released *After, const Released *Old) {
                              Differs |= !After && Old;
                            });
  return Differs;
}

bool Widening::settle(const State &Start) {
  std::vector<Change> Changes = changesSince(Start);
  bool Differs =
      (Start.Epoch == Before.Epoch && Heap.Now.Epoch != Before.Epoch) ||
      pointersDiffer(Start);
  for (const Change &Each : Changes) {
    const Term &Old = numberIn(Each.Old), &End = numberIn(Each.New);
    auto [Known, IsNew] = Guesses.try_emplace({Each.Of, Each.Where.Offset},
                                              Progression::staying(Old));
    Progression &Guess = Known->second;
    // What stood for any number still does.
    if (IsNew && Old.Is == Term::Symbol &&
        Old.hasOnly(Origin::Data | Origin::Widened))
      Guess.Is = Progression::Unknown;
    if (!Guess.covers(End)) {
      Guess = Guess.weakened(Numbers, End, Each.type());
      Failed.push_back(Known->first);
      Differs = true;
    }
  }
  // A counter that this pass left alone does not count rounds.
  llvm::DenseSet<std::pair<const Object *, int64_t>> Changed;
  for (const Change &Each : Changes)
    Changed.insert({Each.Of, Each.Where.Offset});
  for (const Change &Each : Stepped) {
    Progression &Guess = Guesses[{Each.Of, Each.Where.Offset}];
    if (Changed.contains({Each.Of, Each.Where.Offset}) ||
        Guess.Is >= Progression::Stays)
      continue;
    Guess = Guess.weakened(Numbers, *Guess.Later, Each.type());
    Failed.emplace_back(Each.Of, Each.Where.Offset);
    Changes.push_back(Each);
    Differs = true;
  }
  if (!Differs)
    return true;
  Heap.join(Start, /*Guard=*/nullptr);
  for (const Change &Each : Changes)
    set(Each, Guesses[{Each.Of, Each.Where.Offset}].Later);
  FirstOfPass = Heap.objects().size();
  return false;
}

} // namespace cuda_tidy
