// The units whose findings a change can alter, for --changed-since.
#pragma once

#include "tool/driver/Linter.h"
#include "tool/report/Changes.h"

namespace cuda_tidy {

/// Those that hold a changed file, and those that call their functions,
/// directly or not. Some may be no targets.
TargetSet affectedUnits(const Changes &Changed, Scope &Files,
                        Neighbours &Others, Linter &Engine);

} // namespace cuda_tidy
