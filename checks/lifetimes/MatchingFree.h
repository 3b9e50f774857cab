// Repairs of a release that does not suit its pointer.
#pragma once

#include "checks/lifetimes/Releases.h"

namespace cuda_tidy {

/// For Mismatch::PointerAddress.
std::optional<Fix> removeAddress(const Unit &Code, const Run &In,
                                 const Release &Freed);
/// For Mismatch::WrongFamily.
std::optional<Fix> useMatchingFree(const Unit &Code, const Run &From,
                                   const Release &Freed);

} // namespace cuda_tidy
