#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

void Spaces::pin(const Value &Pointer) {
  TU.Pins = true;
  const Region *Target = Pointer.region();
  TU.PinsUnknown |= !Target || Target->Is == Region::Input;
  if (!Pointer.Target)
    return;
  Pinned.insert(Pointer.Target);
  if (Pointer.space() == Space::Pageable) {
    objectOf(*Pointer.Target).In = Space::Pinned;
    objectOf(*Pointer.Target).IsRegistered = true;
  }
}

void Spaces::confirmByReleases() {
  for (const Release &Freed : Entries.Releases) {
    const Region *Target = Freed.Pointer.region();
    if (!Target || Target->Is != Region::Input || Target->In != Space::Unknown)
      continue;
    const Released *Gone = Heap.Now.Releases.get(Target->Id);
    if (!Gone || Gone->Guard || !isCudaFamily(Freed.As) ||
        !Invariants::canHave(Target->Decl))
      continue;
    Heap.HoldersRead.ByHolder[Target->Decl].IsReleased = true;
    const Region *Example = TU.Presumed.inThisFile(Target->Decl);
    if (Example && Example->From == Freed.As &&
        llvm::all_of(Entries.Releases, [&](const Release &Other) {
          return Other.Pointer.Target != Target || Other.As == Freed.As;
        }))
      objectOf(*Target).presumeLike(*Example);
  }
}

} // namespace cuda_tidy
