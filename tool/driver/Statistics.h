// What --statistics says of how much the analysis saw.
#pragma once

#include "tool/driver/Outcome.h"

namespace cuda_tidy {

/// Prints nothing for code with no launch and no copy.
void printSight(llvm::ArrayRef<Outcome> Outcomes, llvm::raw_ostream &OS);

} // namespace cuda_tidy
