// Whether host memory is registered, and the calls that get that wrong.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// The call that last registered or unregistered the whole of this memory,
/// whenever the code at that place runs. Null if that is not certain.
const ApiCall *lastPinning(const Run &In, const Region &Memory, const Site &At);

/// Memory that is released while registered, or unregistered while it is not.
void findUnpairedPinning(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
