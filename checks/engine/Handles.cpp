#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

/// The handles that one call creates in a loop share a region, and each is
/// known by the place where it was first stored.
static Value handleAt(const Object &Handle, const Value &Slot) {
  Value Element = pointerTo(Handle);
  Element.Offset = Slot.Offset;
  Element.Index = Slot.Index;
  Element.Stride = Slot.Stride;
  return Element;
}

bool Handles::Series::includes(const Value &Address) const {
  int64_t Stride = Later.Stride;
  return Later.Index && Stride && !First.Index &&
         (Address.Offset - First.Offset) % Stride == 0 &&
         Address.Stride % Stride == 0 &&
         (!Address.Names || !First.Names || Address.Names == First.Names);
}

Value Handles::create(const ApiCall &Call, std::optional<bool> Blocks) {
  auto Fresh = [&]() -> Object & {
    Object &Handle = Heap.create(Region::Handle);
    Handle.Origin = Call.At;
    Handle.Allocator = Call.Entry;
    Handle.In = Call.Entry->Allocates;
    Handle.Blocks = Blocks;
    Heap.fill(Handle, Contents::Zero);
    return Handle;
  };
  Value Slot = Call.value(api::Role::Slot);
  if (auto Earlier = Made.find(Slot.Target); Earlier != Made.end())
    for (const Series &Each : Earlier->second)
      if (Each.Handle->IsMany)
        Heap.Now.Releases.set(Each.Handle->Id, nullptr);
  if (!Eng.LoopDepth || !Slot.region())
    return pointerTo(Fresh());

  llvm::SmallVector<Series, 1> &InPlace = Made[Slot.Target];
  Series *Known = llvm::find_if(InPlace, [&](const Series &Each) {
    return Each.Handle->Origin.Stmt == Call.At.Stmt &&
           Each.Handle->Blocks == Blocks && Each.First.Names == Slot.Names;
  });
  if (Known == InPlace.end()) {
    Known = &InPlace.emplace_back(Series{&Fresh(), Slot, {}});
  } else {
    Known->Handle->IsMany |= Slot.Index || Slot.Offset != Known->First.Offset;
    Heap.Now.Releases.set(Known->Handle->Id, nullptr);
    // An array that is filled from its second element may begin with a null.
    if (Known->First.Offset < Slot.Stride)
      Known->Later = Slot;
  }
  return handleAt(*Known->Handle, Slot);
}

void Handles::destroy(const ApiCall &Call, const Value &Handle,
                      const Term *Status) {
  if (!Handle.Target)
    return;
  objectOf(*Handle.Target).IsKept = true;
  // Of the handles that a loop has made, the first stands for all.
  if (Handle.IsExact &&
      (!objectOf(*Handle.Target).IsMany || (!Handle.Offset && !Handle.Index)))
    Eng.Lives.markReleased(*Handle.Target,
                           {Call.At, /*ByReset=*/false, Eng.Births.DyingCopy,
                            Status, Handle.IfSet});
}

std::optional<Value> Handles::elementAt(const Value &Address) const {
  if (auto Found = Made.find(Address.region()); Found != Made.end())
    for (const Series &Each : Found->second)
      if (Each.includes(Address))
        return handleAt(*Each.Handle, Address);
  return std::nullopt;
}

void Handles::overwrite(const Value &Address, bool IsAggregate) {
  if (auto Found = Made.find(Address.Target); Found != Made.end())
    for (Series &Each : Found->second)
      if (IsAggregate || Each.includes(Address))
        Each.Later = {};
}

void Handles::setGraph(const Value &Handle,
                       llvm::ArrayRef<const Operation *> Work) {
  Graphs.push_back(Work.copy(TU.Log.Storage));
  Heap.store(Handle, 8, number(Numbers.constant(Graphs.size())));
}

std::optional<llvm::ArrayRef<const Operation *>>
Handles::graphOf(const Value &Handle) {
  if (!Handle.region() || Handle.Target->Is != Region::Handle)
    return std::nullopt;
  size_t Count = Heap.load(Handle, 8, Store::Integer).known().value_or(0);
  return Count && Count <= Graphs.size() ? std::optional(Graphs[Count - 1])
                                         : std::nullopt;
}

} // namespace cuda_tidy
