// Whether one size is larger than another by its very form.
#pragma once

#include "checks/ir/Term.h"

namespace cuda_tidy {

/// Whether More is Less plus a sum of positive multiples of its own parts, as
/// `2 * n`, `n + 1` and `n + extra` are for `n`. Those parts may yet be zero.
bool isLargerByForm(Terms &Numbers, const Term &More, const Term &Less);

} // namespace cuda_tidy
