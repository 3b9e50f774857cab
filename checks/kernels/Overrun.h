// Device accesses that leave their buffer.
#pragma once

#include "checks/kernels/Expected.h"

namespace cuda_tidy {

struct Overrun {
  const Access *Use;
  /// In bytes. Where no allocation is in view, what the grid was sized for.
  const Term *Size;
  bool IsSizeImplied;
  Witness Values;

  /// The bytes of one element, as the access steps through the buffer.
  int64_t elementSize() const;
};

/// The question whether the access leaves a buffer of that many bytes.
Question leaves(const Unit &Code, const Access &Use, const Term *Size);

/// One for each statement of the pass that does, in the order of the log.
std::vector<Overrun> overrunsOf(const Unit &Code, const Pass &Through,
                                Expected &Inputs);

/// The count for which a grid of `(n + 255) / 256` or the like is just large
/// enough; null if it is not of that form.
const Term *countRoundedUp(const Unit &Code, const Term &Grid,
                           const Term &Block);

} // namespace cuda_tidy
