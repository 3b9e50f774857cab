// What becomes of the values that the device computes. Intent: a program that
// never looks at them only measures time, and may feed the device anything.
#pragma once

#include "checks/ir/Events.h"

namespace cuda_tidy {

enum class Fate : uint8_t {
  /// The host reads them, or may.
  Seen,
  /// They are downloaded, and never read.
  Discarded,
  StaysOnDevice,
};

/// Follows what the device or a copy makes of the bytes that it reads there.
Fate fateOfResult(const Run &In, const Access &Read);

} // namespace cuda_tidy
