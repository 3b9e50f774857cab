// Whether the code shows that a mistake with some memory happens. A check that
// has a candidate asks here, and the Judge does the arithmetic.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether the event at that site can happen with this memory, and Guard with
/// it. It cannot be shown if the path hangs on a condition that is not known to
/// be independent of where the memory lies.
bool happens(const Unit &Code, const Run &In, const Site &At,
             llvm::ArrayRef<Value> Memory, const Term *Guard = nullptr);

bool happens(const Unit &Code, const Run &In, const Access &Use);
bool happens(const Unit &Code, const Run &In, const ApiCall &Call);
bool happens(const Unit &Code, const Run &In, const Release &Freed);

/// Whether the use at that site comes after the release on a path that runs.
bool happensAfter(const Unit &Code, const Run &In, const Site &At,
                  const Value &Pointer, const Released &Gone);

/// Whether the memory is released on every path that has come this way.
inline bool isGone(const std::optional<Released> &Earlier) {
  return Earlier && !Earlier->Guard;
}

} // namespace cuda_tidy
