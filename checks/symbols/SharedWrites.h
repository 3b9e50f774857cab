// Whether a thread's own variable can become one that all threads share.
#pragma once

#include "checks/symbols/Hiding.h"

namespace cuda_tidy {

/// Whether the threads would race, or disagree on the result, if these writes
/// and the initial value, which may be null, went to the device variable.
bool wouldRace(const Unit &Code, const Hiding &Found,
               llvm::ArrayRef<Mention> Writes, const clang::Expr *Initial);

} // namespace cuda_tidy
