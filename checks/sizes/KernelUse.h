// What kernels really do with a buffer, where that clears its byte count.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether kernels index the memory, and no thread of theirs can leave it. Its
/// elements may then be packed, as two 16-bit samples are in a word.
bool kernelsStayWithin(const Unit &Code, const Run &In, const Region &Memory);

/// Whether a launch that is given the number has a thread for each element in
/// that many bytes, which shows it to count bytes.
bool isDividedForLaunch(const Run &In, const Term &Amount, int64_t ElementSize);

} // namespace cuda_tidy
