// Repairs of host code that touches device memory.
#pragma once

#include "checks/edit/Editor.h"

namespace cuda_tidy {

bool isHostAccessToDevice(const Access &Logged);

/// The accesses that one fix repairs: those of a loop that leaves the device
/// alone, or else of one statement.
struct AccessGroup {
  const clang::Stmt *Within = nullptr;
  bool IsLoop = false;
  /// Each of them, once for each way of reaching it.
  std::vector<const Access *> All;

  /// Whether the memory is the device's whoever calls the function.
  bool isCertain() const;
  /// The kind for a copy. A caller that the analysis could not follow may pass
  /// other memory, so where that is possible the runtime decides.
  std::string kind(llvm::StringRef Expected) const {
    return isCertain() ? Expected.str() : "cudaMemcpyDefault";
  }
};

/// The loop or statement whose group the access belongs to.
AccessGroup groupOf(const Unit &Code, const Access &Logged);

/// The best fix for the group. Blamed is where First is reported.
std::optional<Fix> repairAccesses(const Unit &Code, const AccessGroup &Group,
                                  const Access &First, const Site &Blamed);

/// If the copies around the group show that the host's buffer was meant, naming
/// that takes the place of the warning's Repair.
void offerHostTwin(const Unit &Code, const Run &In, const AccessGroup &Group,
                   const Access &First, const Site &Blamed, Warning &To);

/// What to name a new variable after: `cells` for `grid.cells[i]`.
std::string stemOf(const clang::Expr &Written);

std::optional<Fix> loopToKernel(const Unit &Code, const AccessGroup &Group);
std::optional<Fix> stageLoop(const Unit &Code, const AccessGroup &Group);
/// Replaces memcpy, memset, std::copy or the like, whose argument Logged is.
std::optional<Fix> useRuntimeCall(const Unit &Code, const AccessGroup &Group,
                                  const Access &Logged);

} // namespace cuda_tidy
