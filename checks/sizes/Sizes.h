// Decides whether the byte count of a call fits its buffers.
#pragma once

#include "checks/sizes/Counts.h"

namespace cuda_tidy {

struct SizeFault {
  enum Form : uint8_t {
    CountAsBytes,
    PitchInElements,
    SizeOfPointer,
    SizeOfContainer,
    SizeOfNumber, ///< `sizeof` of what is a count already.
    SizeOfOtherType,
    RowsAsBlock, ///< A table of pointers is copied as if it held their
                 ///< elements.
    Overrun,
  };
  Form Is;
  Buffer Of;
  /// The `sizeof` that is at fault.
  const clang::UnaryExprOrTypeTraitExpr *Size = nullptr;
  /// What shows a number to count elements.
  const clang::Stmt *Evidence = nullptr;
  /// The pitch that is at fault.
  const ApiCall::Operand *Pitch = nullptr;
};

/// Judges CUDA's allocations, copies and fills, and the host's allocations of
/// buffers that CUDA copies.
std::optional<SizeFault> sizeFault(const Unit &Code, const Run &In,
                                   const ApiCall &Call);

/// Where the program chose the byte count. A helper that deals in untyped
/// memory takes bytes, so there it is the caller's argument.
Site countSite(const Unit &Code, const ApiCall &Call, const Buffer &Of);

} // namespace cuda_tidy
