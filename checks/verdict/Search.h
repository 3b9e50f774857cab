// Looks for values that satisfy some conditions by trying them: first the small
// ones and the boundaries, then whatever comes closer. Most conditions that can
// hold are settled here, at a fraction of a solver's cost.
#pragma once

#include "checks/ir/Ranges.h"
#include "checks/verdict/Evaluator.h"

namespace cuda_tidy {

/// Limits holds what the conditions imply. Finding nothing proves nothing.
std::optional<Witness> search(llvm::ArrayRef<const Term *> Conditions,
                              const Ranges &Limits);

} // namespace cuda_tidy
