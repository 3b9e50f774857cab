// The verdict on a finding and its fix, from the runs of a driver.
#pragma once

#include "tool/validate/Judge.h"

namespace cuda_tidy::validate {

Ruling ruleOnDriver(const Program &, const Evidence &Before,
                    const Evidence &After);

} // namespace cuda_tidy::validate
