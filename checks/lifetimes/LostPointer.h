// Repairs that lead an allocation to the pointer that the program uses.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Makes a parameter, or the variable of a range-based `for`, a reference.
std::optional<Fix> takeByReference(const Unit &Code,
                                   const clang::VarDecl &Copy);

/// Deletes the declaration, or turns it into an assignment if it allocates.
std::optional<Fix> deleteShadowingLocal(const Unit &Code,
                                        const clang::VarDecl &Local);

/// Puts `&` before an allocator's first argument, or takes it away.
std::optional<Fix> addSlotAddress(const Unit &Code, const clang::Expr &Slot);
std::optional<Fix> removeSlotAddress(const Unit &Code, const clang::Expr &Slot);

} // namespace cuda_tidy
