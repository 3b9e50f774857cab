// Ways to give the device memory that it can reach, in place of pageable
// memory.
#pragma once

#include "checks/queries/Buffers.h"

namespace cuda_tidy {

/// A launch or a call that has the device touch one region of pageable memory.
struct HostUse {
  const Run &In;
  /// The argument that brings the pointer.
  Site Blamed;
  /// In the order of the log; never empty.
  llvm::SmallVector<const Access *> Accesses = {};

  const Access &first() const { return *Accesses.front(); }
  const Region &memory() const { return *first().Pointer.Target; }
  bool writes() const {
    return llvm::any_of(Accesses,
                        [](const Access *Use) { return Use->Writes; });
  }
};

/// Passes the device buffer that the program copies the memory to or from.
std::optional<Fix> useDeviceCopy(const Unit &Code, const HostUse &Use);
/// Turns the kernel's reference parameter into a value.
std::optional<Fix> passByValue(const Unit &Code, const HostUse &Use);
/// Has the device lambda capture `*this`.
std::optional<Fix> captureObject(const Unit &Code, const HostUse &Use);
/// Allocates a local buffer with cudaMallocManaged.
std::optional<Fix> useManagedMemory(const Unit &Code, const HostUse &Use);

} // namespace cuda_tidy
