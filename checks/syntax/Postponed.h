// Instances of kernel templates that the program uses, and to which the parser
// gives a body only on request. Stock clang-tidy postpones none.
#pragma once

#include "llvm/ADT/SetVector.h"
#include <functional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuda_tidy {

struct Postponed {
  llvm::SetVector<const clang::FunctionDecl *> Kernels;
  std::function<void(const clang::FunctionDecl &Kernel)> Instantiate;
  /// The analysis has left out instances, of any template, that do have a body.
  bool HasLeftOut = false;

  /// Those of the unit being analysed on this thread.
  static Postponed &current() {
    static thread_local Postponed Current;
    return Current;
  }
};

} // namespace cuda_tidy
