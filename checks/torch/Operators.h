// What the checks on PyTorch's operators share.
#pragma once

#include "checks/edit/Editor.h"
#include "checks/ir/Tensors.h"

namespace cuda_tidy {

/// Whether the run starts where tensors come in from code that is out of view.
bool startsAtOperator(const Unit &Code, const Run &In);

/// The memory of tensors that the work is given or uses, unless it is known to
/// be the host's.
llvm::SmallVector<const Region *, 4> tensorsOf(const Operation &Work);

/// Includes the first of the headers, unless one of them serves At already.
void includeOneOf(Editor &Edit, llvm::ArrayRef<llvm::StringRef> Headers,
                  const clang::Stmt &At);

} // namespace cuda_tidy
