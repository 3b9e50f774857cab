// The domain of releases: which memory is gone, and under what condition.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Lifetimes : Component {
public:
  using Component::Component;

  /// Logs a release. Unless it only may happen, the memory is gone afterwards.
  void release(Release Made, bool IsCertain = true,
               const Term *Status = nullptr);
  void markReleased(const Region &Gone, Released How);
  /// The release that may have come before, on the current path.
  std::optional<Released> releaseOf(const Region &Target) const;
  /// A graph allocates at the same address on each launch, so memory of unknown
  /// origin may be back after a library call.
  void reviveInputs();
  /// Logs the leaks of a run that has ended with this result.
  void findLeaks(const Value &Result);

private:
  std::vector<const Region *> ReleasedInputs;
};

} // namespace cuda_tidy
