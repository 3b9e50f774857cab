// The memory that a call allocates, copies or fills, with the type that the
// program gives to its elements.
#pragma once

#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Types.h"

namespace cuda_tidy {

struct Buffer {
  Value Pointer;
  /// The innermost expression that gives it a type, if one does: the pointer,
  /// for a slot its address, for a symbol the variable.
  Site Typed;
  api::Role Role = api::Role::None;
  /// Without array bounds. Null for untyped memory.
  clang::QualType Element;
  /// Zero for untyped memory.
  int64_t ElementSize = 0;
};

/// The buffers of an allocation, a copy or a fill, destination first.
llvm::SmallVector<Buffer, 2> buffersOf(const Unit &Code, const ApiCall &Call);

/// The operand that a copy or a fill writes, and the one that a copy reads.
const ApiCall::Operand *destinationOf(const ApiCall &Call);
const ApiCall::Operand *sourceOf(const ApiCall &Call);

/// The side that the call or its kind puts that operand on, if it says.
std::optional<bool> isClaimedOnDevice(const ApiCall &Call,
                                      const ApiCall::Operand &Operand);

/// The operand that counts bytes: all of them, or those of a row.
const ApiCall::Operand *byteCountOf(const ApiCall &Call);

/// Whether the mistake in a copy is which object it names, not its kind or its
/// size: a pointer in place of its buffer, or a device variable out of place.
bool namesWrongObject(const Unit &Code, const ApiCall &Call);

/// Whether it is a `__shared__` variable.
bool isShared(const Region &Memory);

} // namespace cuda_tidy
