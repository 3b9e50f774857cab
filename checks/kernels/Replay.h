// How to make a finding happen with no program around it: what to call, and
// with which sizes and buffers. cuda-tidy-validate writes a driver from this.
#pragma once

#include "checks/kernels/Passes.h"

namespace cuda_tidy {

/// What a check knows beyond its witness.
struct ReplayHints {
  /// The mistake is in a block's own memory or barriers, so that a part of
  /// the grid is enough.
  bool IsWithinBlock = false;
  /// The threads that race share a warp.
  bool IsWithinWarp = false;
  /// No guard page can lie beside the memory that is overrun.
  bool IsInArray = false;
  /// In bytes, for buffers whose allocation is not in view.
  llvm::SmallVector<std::pair<const Region *, const Term *>, 2> Sizes = {};
  /// Values that another thread's part in the mistake needs.
  Witness Further = {};
};

/// The `driver` of a finding in a JSON report; docs/validation.md has its
/// fields.
std::string describeReplay(const Pass &Through, Witness Values,
                           const ReplayHints &Hints);

} // namespace cuda_tidy
