// What a library's handle remembers between calls, and the counts that models
// compute from it.
#pragma once

#include "checks/engine/Models.h"
#include "checks/models/Model.h"

namespace cuda_tidy {

/// For a library whose handles are integers: stores a new one into the slot.
/// Nothing if the slot is for a pointer.
std::optional<Value> createNumberedHandle(Engine &Eng, const ApiCall &Call);

/// The state that an argument of this type stands for; unknown if it has none.
Value handleOf(Engine &Eng, const Value &Given, clang::QualType Type);

/// Where the handle keeps a field; unknown if its state is not followed.
Value fieldOf(const Value &Handle, const llvm::Twine &Name);

/// Null if a part of it is unknown.
const Term *compute(Engine &Eng, const Invocation &Call,
                    const api::Count &Wanted);

} // namespace cuda_tidy
