// The part of a summary that tells what a function leaves in memory.
#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxNewRegions = 24;
constexpr unsigned MaxChoices = 3;

/// The places of the scalars that were written or copied there: by offset, the
/// size and whether it is an address.
using Scalars = std::map<int64_t, std::pair<int64_t, bool>>;

void findScalars(const Contents &Source, int64_t Shift, const Extent &Within,
                 Scalars &Found) {
  for (const Cell &Written : Source.Cells) {
    Extent Where = Written.Where;
    Where.Offset += Shift;
    if (Where.Index || !Within.mayOverlap(Where))
      continue;
    if (Written.CopyOf && !Written.CopiedFrom.Index)
      findScalars(*Written.CopyOf, Where.Offset - Written.CopiedFrom.Offset,
                  Within.covers(Where) ? Where : Within, Found);
    else if (!Written.CopyOf && Within.covers(Where) && Where.Size <= 8)
      Found[Where.Offset] = {Where.Size,
                             Where.Size == 8 && !Written.Holds.Amount};
  }
}

void forEachSource(const Contents &Copy,
                   llvm::SmallPtrSetImpl<const Contents *> &Seen,
                   llvm::function_ref<void(const Object &)> Visit) {
  for (const Cell &Written : Copy.Cells)
    if (Written.CopyOf && Seen.insert(Written.CopyOf.get()).second) {
      if (Written.CopyOf->Rest == Contents::Opaque &&
          !Written.CopyOf->Generation)
        Visit(*Written.CopyOf->Of);
      forEachSource(*Written.CopyOf, Seen, Visit);
    }
}

} // namespace

std::optional<AccessPath> Summarizer::newMemory(const Value &Pointer) {
  const Region &Target = *Pointer.Target;
  if (const auto *Known = Fresh.find(&Target); Known != Fresh.end())
    return Known->second;
  const Released *Gone = Heap.Now.Releases.get(Target.Id);
  if (Pointer.space() == Space::Unknown || Target.Is == Region::Handle ||
      (Target.Is != Region::Allocation && !Target.IsPresumed &&
       !objectOf(Target).IsEither) ||
      (Pointer.IsExact && Gone && !Gone->Guard) ||
      Allocations.size() == MaxNewRegions)
    return std::nullopt;
  AccessPath Path{AccessPath::FirstNew + static_cast<int>(Allocations.size())};
  Allocations.push_back(
      {Effect::Allocates, Path, 0, Agent::Host, Target.In, Target.From});
  if (Pointer.IsExact) {
    Allocations.back().Size = describe(Target.Size);
    Fresh[&Target] = Path;
  }
  return Path;
}

void Summarizer::addValue(Effect Made, const Value &Held, Guard Under,
                          unsigned Depth) {
  if (Held.Depends && Depth < MaxChoices) {
    addValue(Made, chosen(Numbers, Held, false), Under, Depth + 1);
    const Term *Both = Numbers.both(Under.Visible, Held.Depends->Condition);
    if (describe(Both).empty())
      Under.HasHidden = true;
    else
      Under.Visible = Both;
    return addValue(Made, chosen(Numbers, Held, true), Under, Depth + 1);
  }
  Made.Guard = describe(Under.Visible);
  Made.HasHiddenGuard = Under.HasHidden;
  if (Held.Is == Value::Null) {
    Made.Holds = Effect::Null;
  } else if (Held.Amount) {
    Made.Holds = Effect::Number;
    Made.Amount = describe(Held.Amount);
  } else if (Held.Target) {
    std::optional<AccessPath> To =
        Held.IsExact ? pathTo(*Held.Target) : std::nullopt;
    if (!To)
      To = newMemory(Held);
    if (To) {
      Made.Holds = Effect::Pointer;
      Made.To = *To;
      Made.Amount = describe(offsetOf(Numbers, Held));
      if (Held.Target->IsPresumed || To->isNew())
        std::tie(Made.In, Made.From) = std::pair(Held.space(), Held.family());
    }
  }
  if (Made.Holds != Effect::Pointer && Held.Target) {
    // The caller loses sight of whatever that memory points to.
    Heap.Escape.expose(Held);
    Described.ChangesExposed |= Held.Target->Is == Region::Input;
  }
  if (Made.Is == Effect::Stores || Made.Holds == Effect::Pointer ||
      !Made.Amount.empty() || Depth)
    push(std::move(Made));
}

void Summarizer::addContents(const Region &Holder, const AccessPath &Path) {
  SharedContents Left = Heap.Now.Objects.get(Holder.Id);
  if (!Left)
    return;
  bool IsStale = objectOf(Holder).IsExposed && Left->Epoch != Heap.Now.Epoch;
  bool IsNew = Path.isNew() || Path.Argument == AccessPath::Result;
  if (!IsNew && (IsStale || Left->Rest != Contents::Opaque ||
                 (Left->Generation && Left->Generation != Left->Epoch)))
    push({Effect::Overwrites, Path});
  if (IsStale)
    return;
  for (const Cell &Written : Left->Cells) {
    const Extent &Where = Written.Where;
    if (!Written.CopyOf && !Where.Index && Where.Size <= 8)
      continue;
    Effect Made{Effect::Overwrites, Path, Where.Offset};
    Made.Width = Where.Size == Extent::Endless ? 0 : Where.Size;
    Made.Stride = Where.Index ? std::max(Where.Stride, 1U) : 0;
    if (!IsNew && !llvm::is_contained(Described.Effects, Made))
      push(Made);
    if (Where.Index) {
      Heap.Escape.expose(Written.Holds);
      Heap.Escape.exposeHeld(pointerTo(Holder), 0);
    }
  }
  // The pointers in a copy of the caller's memory are not listed one by one.
  llvm::SmallPtrSet<const Contents *, 4> Seen;
  forEachSource(*Left, Seen, [&](const Object &Source) {
    if (&Source != &Holder)
      add({Effect::ExposesHeld}, Source, nullptr);
  });
  if (Holder.In != Space::Unknown && Holder.In != Space::Pageable)
    return push({Effect::Overwrites, Path}),
           Heap.Escape.exposeHeld(pointerTo(Holder), 0);

  Scalars Written;
  findScalars(*Left, 0, {-Extent::Endless / 2}, Written);
  for (auto [Offset, Kind] : Written) {
    Effect Made{Effect::Stores, Path, Offset};
    Made.Width = Kind.first;
    addValue(Made,
             Heap.load(displaced(pointerTo(Holder), Offset), Kind.first,
                       Kind.second ? Store::Address : Store::Integer),
             {}, 0);
  }
}

void Summarizer::addEscapes() {
  for (const Object *Each : Heap.objects())
    if (Each->IsExposed && Each->Is == Region::Input &&
        Each->SharedName.empty())
      add({Effect::Exposes}, *Each, nullptr);
  for (const auto &[Memory, Path] : Fresh)
    if (objectOf(*Memory).IsExposed)
      push({Effect::Exposes, Path});
  // A pointer that no path leads to is out of the caller's sight.
  Heap.forEachPointerFound([&](const Object &Holder, const Object &Target) {
    if (pathTo(Target) || !pathTo(Holder))
      return;
    add({Effect::ExposesHeld}, Holder, nullptr);
    Described.ChangesExposed = true;
  });
}

void Summarizer::addAftermath(const Value &Result) {
  Described.ChangesExposed = Heap.Now.Epoch != 0;
  QualType Type = Entries.Function->getReturnType();
  if (Type->isRecordType() && Result.region())
    addContents(*Result.Target, {AccessPath::Result});
  else if (!Type->isVoidType() && !isAggregate(Type))
    addValue({Effect::Returns}, Result, {}, 0);
  // Loading from an object can create more.
  for (const Object *Each : llvm::to_vector(Heap.objects())) {
    if (!Heap.Now.Objects.get(Each->Id))
      continue;
    if (std::optional<AccessPath> Path = pathTo(*Each)) {
      addContents(*Each, *Path);
    } else if (Each->Is == Region::Input ||
               (Each->Is == Region::Variable && Each->IsExposed &&
                cast<VarDecl>(Each->Decl)->hasGlobalStorage() &&
                TU.Index.isUserCode(*Each->Decl))) {
      Described.ChangesExposed = true;
      Heap.Escape.exposeHeld(pointerTo(*Each), 0);
    }
  }
  for (size_t Next = 0; Next < Fresh.size(); ++Next) {
    auto [Memory, Path] = *(Fresh.begin() + Next);
    addContents(*Memory, Path);
  }
  addEscapes();
}

} // namespace cuda_tidy
