// The domain of memory spaces: what a run learns about where memory lies,
// beyond what its allocator says.
#pragma once

#include "checks/engine/Component.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy {

class Spaces : Component {
public:
  using Component::Component;

  void pin(const Value &Pointer);
  /// The pointer as an event keeps it, so that a later pin() does not reach it.
  static Value snapshot(Value Pointer) {
    Pointer.WasPageable = Pointer.space() == Space::Pageable;
    return Pointer;
  }
  /// A member is what this file always allocates for it, even if other files
  /// can set it too, where every path releases it in the way that suits that.
  void confirmByReleases();

  llvm::SetVector<const Region *> Pinned;
};

} // namespace cuda_tidy
