// Suppressions that suppress nothing, which the user would want to know of.
#pragma once

#include "tool/driver/Scope.h"
#include "tool/driver/Workspace.h"
#include "tool/report/Baseline.h"

namespace cuda_tidy {

/// One for each name in a NOLINT comment that is meant for a check of ours, and
/// matches none.
std::vector<Note> misspeltNoLints(llvm::ArrayRef<Outcome> Outcomes,
                                  Scope &Reported, Workspace &Files);

/// One for each entry whose findings this run would have seen, were they there.
std::vector<Note> staleEntries(llvm::ArrayRef<Baseline::Unused> Entries,
                               llvm::ArrayRef<Outcome> Outcomes,
                               Scope &Reported);

} // namespace cuda_tidy
