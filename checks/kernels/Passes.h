// The events of the log, grouped by the pass through a kernel that made them.
#pragma once

#include "checks/queries/Buffers.h"
#include "checks/queries/CallingContexts.h"

namespace cuda_tidy {

/// One thread's way through a kernel, which stands for every thread of a
/// launch.
struct Pass {
  const Run *In;
  const Launch *Started;
  /// In the order of the log.
  std::vector<const Access *> Accesses = {};
  std::vector<const Barrier *> Barriers = {};

  const Geometry &threads() const { return *Started->Threads; }
  const clang::FunctionDecl &kernel() const { return *Started->Kernel; }
  /// False for a kernel that is run on its own, under any launch.
  bool hasLaunch() const { return threads().SharedBytes; }
  const clang::CUDALaunchBoundsAttr *bounds() const {
    return kernel().getMostRecentDecl()->getAttr<clang::CUDALaunchBoundsAttr>();
  }
  /// The threads that `__launch_bounds__` allows a block.
  std::optional<int64_t> promisedThreads() const;
  /// The branches that a thread took in the kernel to come there.
  auto inKernel(const Site &At) const {
    return branches(At.Path, commonTail(At.Path, threads().Placed));
  }
  /// Whether threads of one block can differ in it by their coordinates.
  bool variesInBlock(const Term &Number) const {
    return Number.has(Origin::Thread) &&
           llvm::any_of(threads().ThreadIdx, [&](const Term *Axis) {
             return Number.mentions(*Axis);
           });
  }
  /// Whether it depends on something that each thread found for itself.
  bool dependsOnData(const Term &Number) const;
};

/// A pass for each launch that was followed, and one for each kernel that has
/// none. Code with compile errors has none.
std::vector<Pass> passesOf(const Unit &Code);

/// The expression for the Grid, Block or SharedBytes of a launch, without an
/// implicit `dim3` around it. Empty if the launch does not spell it.
Site configuration(const Launch &Started, api::Role Part);

/// The comparison or other test on which the statement branches.
const clang::Expr *testOf(const BranchCondition &Taken);

/// An `extern __shared__` array, whose size the launch gives.
bool isDynamicShared(const Region &Memory);

} // namespace cuda_tidy
