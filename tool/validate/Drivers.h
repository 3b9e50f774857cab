// Makes a program of each finding in a kernel or its launch.
#pragma once

#include "tool/validate/Plan.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuda_tidy::validate {

bool isAboutKernel(const Finding &);

/// `Whole` is the file with all its fixes or the user's repair, and `All` its
/// findings before those. If there can be no driver, the Problem says why.
Program driverFor(const PlannedFinding &, const Program &Whole,
                  llvm::ArrayRef<PlannedFinding> All, bool IsOwnRepair);

} // namespace cuda_tidy::validate
