// Declarations that nvcc accepts, at most with a warning, and that no flag or
// header makes Clang accept.
#pragma once

#include "clang/Frontend/FrontendAction.h"

namespace cuda_tidy {

/// Parses like its base, but lets pass:
/// - a function whose declarations differ in `__host__` and `__device__`;
/// - a `__shared__` object with a constructor, and `__device__ __shared__`;
/// - a call to the other side from an inline `__host__ __device__` function;
/// - constants as the initializer of an array of variable length;
/// - `#pragma unroll` before something other than a loop;
/// - a register such as `%laneid` in `asm` with operands;
/// - a declaration of `threadIdx` or its kin, and a test for a recent GCC.
/// The AST is whole in each case, and the diagnostic consumer sees no error.
class NvccLikeAction : public clang::ASTFrontendAction {
protected:
  void ExecuteAction() override;
};

} // namespace cuda_tidy
