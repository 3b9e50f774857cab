// Sums a run up: its effects for callers, and what it leaks.
#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

constexpr size_t MaxEffects = 256, MaxLoads = 4;

/// Fills in the way from an argument to the region, if there is one.
static bool findAccessPath(const Region &Target, Effect &Made) {
  const Object *Step = &objectOf(Target);
  for (; Step->Parent && Made.Loads.size() < MaxLoads; Step = Step->Parent)
    Made.Loads.insert(Made.Loads.begin(), Step->ParentOffset);
  Made.Argument = Step->Argument.value_or(0);
  return Step->Argument.has_value();
}

void Engine::noteEffect(const Region &Target, Effect Made) {
  if (Effects.size() < MaxEffects && findAccessPath(Target, Made) &&
      !llvm::is_contained(Effects, Made))
    Effects.push_back(std::move(Made));
}

/// A member is what this file always allocates for it, even if other files can
/// set it too, where every path releases it in the way that suits that.
void Engine::confirmByReleases() {
  for (const Release &Freed : Entries.Releases) {
    const Region *Target = Freed.Pointer.region();
    if (!Target || Target->Is != Region::Input || Target->In != Space::Unknown)
      continue;
    const Released *Always = Heap.Now.Releases.get(Target->Id);
    const Region *Example = TU.Presumed.inThisFile(Target->Decl);
    if (Always && Example && Example->From == Freed.As &&
        isCudaFamily(Freed.As) &&
        llvm::all_of(Entries.Releases, [&](const Release &Other) {
          return Other.Pointer.Target != Target || Other.As == Freed.As;
        }))
      objectOf(*Target).presumeLike(*Example);
  }
}

void Engine::summarize(const Value &Result) {
  for (Effect &Each : Effects)
    if (Each.Is == Effect::MayRelease)
      for (const Object *Input : Heap.objects()) {
        Effect Way{};
        if (Heap.Now.Releases.get(Input->Id) && findAccessPath(*Input, Way) &&
            Way.Argument == Each.Argument && Way.Loads == Each.Loads)
          Each.Is = Effect::Releases;
      }

  auto Describe = [&](const Value &Pointer,
                      Effect Made) -> std::optional<Effect> {
    const Region *Target = Pointer.Target;
    if (Pointer.space() == Space::Unknown ||
        (Target->Is != Region::Allocation && !objectOf(*Target).IsPresumed &&
         !objectOf(*Target).IsEither) ||
        (Pointer.IsExact && Heap.Now.Releases.get(Target->Id)))
      return std::nullopt;
    Made.In = Target->In;
    Made.From =
        Pointer.Offset || Pointer.Index ? Family::Unknown : Target->From;
    return Made;
  };
  auto AddStores = [&](const Region &Holder, Effect Made) {
    for (const auto &[Offset, Held] : Heap.heldBy(Holder)) {
      Made.Offset = Offset;
      if (std::optional<Effect> Stored = Describe(Held, Made);
          Stored && Effects.size() < MaxEffects)
        Effects.push_back(*Stored);
    }
  };
  QualType Type = Entries.Function->getReturnType();
  if (Type->isRecordType() && Result.region())
    AddStores(*Result.Target, {Effect::Stores, Effect::Result});
  else if (std::optional<Effect> Returned = Describe(Result, {Effect::Returns});
           Returned && Type->isPointerType())
    Effects.push_back(*Returned);
  // Loading from an object can create more.
  for (const Object *Input : llvm::to_vector(Heap.objects()))
    if (Effect Made{Effect::Stores};
        Input->Is == Region::Input && findAccessPath(*Input, Made))
      AddStores(*Input, Made);
}

void Engine::findLeaks(const Value &Result) {
  auto Returned = Heap.reachedFrom(Result);
  Returned.insert(Result.Target);
  // The rounds of a loop make several regions, and one may stand for the rest.
  llvm::DenseSet<std::pair<const Stmt *, const Stmt *>> KeptSites;
  auto SiteOf = [](const Object *Made) {
    return std::pair(Made->Origin.Stmt, Made->Origin.In->Call);
  };
  auto Allocations =
      llvm::make_filter_range(Heap.objects(), [](const Object *Each) {
        return Each->Is == Region::Allocation && isCudaFamily(Each->From) &&
               !Each->IsDeviceLocal;
      });
  for (const Object *Made : Allocations)
    if (Made->Origin.In->Depth == 0 &&
        (Made->IsKept || Returned.contains(Made)))
      KeptSites.insert(SiteOf(Made));
  for (const Object *Made : Allocations)
    if (!Made->IsKept && !Returned.contains(Made) &&
        !KeptSites.contains(SiteOf(Made)))
      Entries.Leaks.push_back(Made);
}

} // namespace cuda_tidy
