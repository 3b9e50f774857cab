// The options that users set in .clang-tidy.
#pragma once

#include <string>
#include <vector>

namespace cuda_tidy {
// The programs that link the checks have other types with these names.
inline namespace checks {

struct Settings {
  /// Qualified names of functions whose bodies are out of sight.
  std::vector<std::string> DeviceAllocators, PinnedAllocators,
      ManagedAllocators, DeviceDeallocators, PinnedDeallocators;
  std::string CheckingMacro;
  bool PageableMemoryAccess = false;
  bool DumpFacts = false;
};

} // namespace checks
} // namespace cuda_tidy
