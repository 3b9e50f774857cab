// Sizes that are wrong in ways that no single `sizeof` or count explains.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// A library is told to use more of a buffer than there is.
void findShortBuffers(const Unit &Code, const Run &In, Warnings &Found);

/// A byte count has a factor that the allocation lacks, or a `sizeof` that
/// multiplies only one term of a sum.
void findMisshapenCounts(const Unit &Code, const Run &In, Warnings &Found);

} // namespace cuda_tidy
