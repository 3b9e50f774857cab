// What the log says about the memory of PyTorch's tensors.
#pragma once

#include "checks/ir/Values.h"

namespace clang {
class ParmVarDecl;
} // namespace clang

namespace cuda_tidy {

/// A tensor that is a parameter of the function that a run starts from.
struct TensorArgument {
  const clang::ParmVarDecl *Parameter = nullptr;
  /// Somewhere the run asks for its strides, or whether it is contiguous.
  bool IsLayoutAsked = false;
};

struct TensorMemory {
  /// The call that first gave out a pointer to it.
  Site Taken;
  /// The argument whose elements these are, laid out as the caller chose. Null
  /// if they are reached through an accessor, which knows the strides.
  const TensorArgument *LaidOutBy = nullptr;
  /// The argument on whose device it lies.
  const TensorArgument *PlacedBy = nullptr;
};

} // namespace cuda_tidy
