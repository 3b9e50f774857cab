// Corrects the byte count of a call.
#pragma once

#include "checks/sizes/Sizes.h"

namespace cuda_tidy {

/// The argument to warn at. It is countSite(), or the caller's argument for
/// that if other callers do pass bytes.
Site faultySite(const Unit &Code, const ApiCall &Call, const SizeFault &Fault);

/// Whether correctByteCount() edits the `sizeof` itself, which repairs every
/// call that it reaches.
bool correctsSizeOf(const Unit &Code, const SizeFault &Fault);

std::optional<Fix> correctByteCount(const Unit &Code, const Run &In,
                                    const ApiCall &Call,
                                    const SizeFault &Fault);

} // namespace cuda_tidy
