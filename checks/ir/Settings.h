// The options that users set in .clang-tidy.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace cuda_tidy {
namespace api {
class Library;
} // namespace api

// The programs that link the checks have other types with these names.
inline namespace checks {

struct Settings {
  /// Qualified names of functions whose bodies are out of sight.
  std::vector<std::string> DeviceAllocators, PinnedAllocators,
      ManagedAllocators, DeviceDeallocators, PinnedDeallocators;
  std::string CheckingMacro;
  bool PageableMemoryAccess = false;
  bool DumpFacts = false;
  /// What the project's own model files describe; null without any.
  std::shared_ptr<const api::Library> Models = nullptr;
};

} // namespace checks
} // namespace cuda_tidy
