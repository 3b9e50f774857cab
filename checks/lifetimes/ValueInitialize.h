// Makes host memory start at zero.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

std::optional<Fix> valueInitialize(const Unit &Code, const Region &Host);

} // namespace cuda_tidy
