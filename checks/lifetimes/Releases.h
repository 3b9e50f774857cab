// Whether a release suits its pointer.
#pragma once

#include "checks/queries/Buffers.h"

namespace cuda_tidy {

enum class Mismatch : uint8_t {
  None,
  PointerAddress, ///< `&p` where `p` was meant.
  WrongFamily,
  Interior,
};

/// What is wrong with a release that involves CUDA.
Mismatch mismatchOf(const Release &Freed);

/// The pointer as the releasing code writes it, or else that code.
inline Site pointerSite(const Release &Freed) {
  return Freed.Argument ? beside(Freed.At, Freed.Argument) : Freed.At;
}

/// What releases the region; empty if the program must not.
llvm::StringRef matchingRelease(const Region &Memory);

} // namespace cuda_tidy
