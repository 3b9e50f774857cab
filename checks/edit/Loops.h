// What a host loop does, as far as putting copies in or around it requires.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// anyNode(), also in the user's functions that Top calls.
bool anyReachable(const Unit &Code, const clang::Stmt &Top,
                  llvm::function_ref<bool(const clang::Stmt &)> Matches);

/// Whether it, or something that it calls, may launch a kernel or call CUDA.
bool mayUseDevice(const Unit &Code, const clang::Stmt &Loop);

/// Whether control can leave it for somewhere other than the next statement.
bool mayLeave(const Unit &Code, const clang::Stmt &Loop);

/// The outermost loop around Inside that leaves the device alone, or null.
const clang::Stmt *hostLoopAround(const Unit &Code, const clang::Stmt &Inside);

/// Up to this many small copies cost about as much as staging a buffer.
constexpr int64_t FewCopies = 16;

/// Whether constant bounds let Loop reach Inside at most FewCopies times.
bool runsFewTimes(const Unit &Code, const clang::Stmt &Inside,
                  const clang::Stmt &Loop);

/// Whether a copy at each use of the lvalue would dominate the loop around it.
bool isTooOftenToCopy(const Unit &Code, const clang::Expr &Lvalue);

} // namespace cuda_tidy
