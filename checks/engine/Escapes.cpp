#include "checks/engine/Store.h"

namespace cuda_tidy {

void Escapes::markEscaped(const Value &Pointer) {
  if (Pointer.Target && !Pointer.Target->EscapesAt)
    objectOf(*Pointer.Target).EscapesAt = Clock;
}

void Escapes::expose(const Value &Pointer) {
  if (!Pointer.Target)
    return;
  auto Reached = Heap.reachedFrom(Pointer);
  Reached.insert(Pointer.Target);
  for (const Region *Each : Reached) {
    markEscaped(pointerTo(*Each));
    objectOf(*Each).IsKept = objectOf(*Each).IsExposed = true;
  }
}

void Escapes::exposeHeld(const Value &Pointer, int64_t Size) {
  Heap.forEachHeld(Pointer, Size, [&](const Value &Held) { expose(Held); });
}

} // namespace cuda_tidy
