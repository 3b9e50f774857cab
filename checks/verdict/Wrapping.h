// Products that do not fit the 32 bits that they are computed in.
#pragma once

#include "checks/verdict/Evaluator.h"

namespace cuda_tidy {

/// An unsigned factor beyond this stands for a negative one, and is meant to
/// wrap.
constexpr Wide LargestFactor = 0xF000'0000;

/// Whether the term has such a product, with these values.
bool wrapsAround(const Term &Number, const Witness &Values);

} // namespace cuda_tidy
