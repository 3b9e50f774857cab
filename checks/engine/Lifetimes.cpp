#include "checks/engine/Engine.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace clang;

namespace cuda_tidy {

std::optional<Released> Lifetimes::releaseOf(const Region &Target) const {
  const Released *Gone = Heap.Now.Releases.get(Target.Id);
  const Ranges &Assumed = Heap.Now.Assumed;
  if (!Gone || (Gone->Status && Assumed.truth(*Gone->Status) == true))
    return std::nullopt;
  std::optional<bool> Holds = Gone->Guard ? Assumed.truth(*Gone->Guard) : true;
  if (Holds == false)
    return std::nullopt;
  Released Here = *Gone;
  if (Holds)
    Here.Guard = nullptr;
  return Here;
}

void Lifetimes::markReleased(const Region &Gone, Released How) {
  objectOf(Gone).IsKept = true;
  if (Gone.From == Family::Unknown && Gone.Is != Region::Handle)
    ReleasedInputs.push_back(&Gone);
  if (const Released *Earlier = Heap.Now.Releases.get(Gone.Id)) {
    // A checking macro may repeat a failed release, which then fails again.
    if (!Earlier->Guard)
      return;
    How.Guard = Numbers.either(Earlier->Guard, How.Guard);
  }
  Heap.Now.Releases.set(Gone.Id, new (TU.Log.Storage) Released(How));
}

void Lifetimes::reviveInputs() {
  for (const Region *Gone : ReleasedInputs)
    if (Heap.Now.Releases.get(Gone->Id))
      Heap.Now.Releases.set(Gone->Id, nullptr);
}

void Lifetimes::release(Release Made, bool IsCertain, const Term *Status) {
  const Value &Pointer = Made.Pointer;
  if (frame().OnDevice || Pointer.Is == Value::Null)
    return;
  if (Pointer.Target)
    objectOf(*Pointer.Target).IsKept = true;
  if (const Region *Target = Pointer.region()) {
    Made.AfterRelease = releaseOf(*Target);
    // The wrong call releases nothing, and nor does a null pointer.
    if (IsCertain && !Pointer.Offset && !Pointer.Index &&
        (Target->From == Made.As || Target->From == Family::Unknown))
      markReleased(*Target, {Made.At, /*ByReset=*/false, Eng.Births.DyingCopy,
                             Status, Pointer.IfSet});
  }
  Entries.Releases.push_back(Made);
}

/// Buffers that changed places, as in a swap, are kept if as many of their
/// names are as there are buffers.
static void keepSwapped(llvm::ArrayRef<Object *> All) {
  llvm::IntEqClasses Groups(All.size());
  for (const Object *Each : All)
    for (const Object *Side : Each->Among)
      if (Side)
        Groups.join(Each->Id, Side->Id);
  Groups.compress();
  std::vector<int> Spare(Groups.getNumClasses());
  for (const Object *Each : All)
    if (Each->IsEither)
      Spare[Groups[Each->Id]] += Each->IsKept;
  for (Object *Each : All)
    if (Each->Is == Region::Allocation && !Each->IsKept)
      Each->IsKept = Spare[Groups[Each->Id]]-- > 0;
}

void Lifetimes::findLeaks(const Value &Result) {
  auto Returned = Heap.reachedFrom(Result);
  Returned.insert(Result.Target);
  for (Object *Each : Heap.objects())
    Each->IsKept |= Each->Holders || Returned.contains(Each);
  keepSwapped(Heap.objects());
  // The rounds of a loop make several regions, and one may stand for the rest.
  llvm::DenseSet<std::pair<const Stmt *, const Stmt *>> KeptSites;
  auto SiteOf = [](const Object *Made) {
    return std::pair(Made->Origin.Stmt, Made->Origin.In->Call);
  };
  auto Allocations =
      llvm::make_filter_range(Heap.objects(), [](const Object *Each) {
        return Each->Is == Region::Handle
                   ? !Each->Allocator->DestroyedBy.empty()
                   : Each->Is == Region::Allocation &&
                         isCudaFamily(Each->From) && !Each->IsDeviceLocal;
      });
  for (const Object *Made : Allocations)
    if (Made->Origin.In->Depth == 0 && Made->IsKept)
      KeptSites.insert(SiteOf(Made));
  for (const Object *Made : Allocations)
    if (!Made->IsKept && !KeptSites.contains(SiteOf(Made)))
      Entries.Leaks.push_back(Made);
}

} // namespace cuda_tidy
