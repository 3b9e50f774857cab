// Evidence that a number counts the elements of a buffer, not its bytes.
#pragma once

#include "checks/queries/Buffers.h"
#include "checks/sizes/Product.h"

namespace cuda_tidy {

/// The place that shows Count, which is all or part of the call's byte count,
/// to be a number of elements of that size. Null if nothing does.
const clang::Stmt *countsElements(const Unit &Code, const Run &In,
                                  const ApiCall &Call, const Product &Count,
                                  int64_t ElementSize);

/// Whether it is the pitch of a 2D call, and a number.
inline bool isPitch(const ApiCall::Operand &Given) {
  return (Given.Role == api::Role::SourcePitch ||
          Given.Role == api::Role::DestinationPitch) &&
         Given.Is.Amount;
}

/// The regions that the call allocates, reads or writes from their start.
llvm::SmallVector<const Region *, 2> regionsOf(const ApiCall &Call);

/// Those, and the regions that they are copied to or from with the same count.
llvm::SmallVector<const Region *, 4> regionsAndPeers(const Run &In,
                                                     const ApiCall &Call);

/// The call that allocated the region, if that is in this run and the table.
const ApiCall *allocationOf(const Run &In, const Region &Memory);

} // namespace cuda_tidy
