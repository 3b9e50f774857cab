// Where an allocator puts its result, and who waits for it.
#pragma once

#include "checks/queries/Buffers.h"

namespace cuda_tidy {

/// The argument for the slot, if it is not the address of a pointer.
Site misplacedSlot(const Unit &Code, const ApiCall &Call);

/// The variable of the run's own function that receives the allocation.
const clang::VarDecl *receiverOf(const Unit &Code, const Run &In,
                                 const ApiCall &Call);

/// The pointer of the same name and type that the local hides, if the program
/// reads that one and never gives it a target.
const clang::ValueDecl *hiddenPointer(const Unit &Code,
                                      const clang::VarDecl &Local);

/// The arguments that the calls in this file give for the parameter.
llvm::SmallVector<const clang::Expr *>
argumentsFor(const Unit &Code, const clang::ParmVarDecl &Parameter);

/// Whether a caller expects the allocation, rather than lending the function a
/// variable for its own work.
bool isAwaitedByCaller(const Unit &Code, const Run &In, const Region &Memory,
                       llvm::ArrayRef<const clang::Expr *> Arguments);

/// Whether a `T **` is the address of a pointer, rather than a table.
bool isOutParameter(const clang::ParmVarDecl &Parameter,
                    llvm::ArrayRef<const clang::Expr *> Arguments,
                    const ApiCall &Call);

} // namespace cuda_tidy
