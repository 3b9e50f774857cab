// Prints the log, to show what the analysis knows.
#pragma once

#include "checks/ir/Events.h"

namespace cuda_tidy {

void dump(const Facts &Log, const clang::SourceManager &Sources,
          llvm::raw_ostream &OS);

} // namespace cuda_tidy
