// Runs a kernel as one thread that stands for all those of its launch.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Launches : Component {
public:
  using Component::Component;

  /// Each `dim3` is given by its address.
  struct Configuration {
    Value Grid, Block, SharedBytes;
    Invocation::Operand Stream;
  };
  void launch(Invocation Call, const Configuration &Given);
  Configuration configurationOf(const clang::CUDAKernelCallExpr &Written);
  /// For a run that starts in device code: any launch may have led there.
  void assumeAnyLaunch();
  /// The value of `threadIdx.x` or of its kin; null for other properties.
  const Term *coordinate(const clang::MSPropertyDecl &Property);

  /// The launch that is running, if any, and its threads.
  Site Running;
  Geometry *Threads = nullptr;

private:
  Geometry::Triple dimensionsAt(const Value &Address);
  Geometry &startThreads(const Geometry::Triple &Grid,
                         const Geometry::Triple &Block);
  Geometry &startAnyThreads();
  bool placeThread();
  void runThread(Invocation &Call);
};

} // namespace cuda_tidy
