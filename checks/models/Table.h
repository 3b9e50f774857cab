// What CUDA and library calls do with their arguments. No other part of the
// project spells out the name or the argument order of a call.
#pragma once

#include "checks/ir/Events.h"
#include "llvm/ADT/StringMap.h"

namespace cuda_tidy::api {

/// The runtime, the driver and the C library. Libraries.h has the rest.
const llvm::StringMap<Function> &table();

/// The entry with exactly this name, here or in a built-in library; or null.
const Function *find(llvm::StringRef Name);

/// The copy that takes a Symbol in place of Plain's Destination or Source, and
/// the reverse. Null where CUDA has none.
const Function *symbolForm(const Function &Plain, Role Replaced);
const Function *plainForm(const Function &OfSymbol);

/// The function that releases this family's memory; null for operator delete
/// and for memory that is not allocated.
const Function *deallocator(Family Of);

/// Stands for an algorithm of CUB. Its operands are the scratch Buffer, the
/// Number that held its size before, the Value after, and the Opaque rest.
const Function &twoPhaseCall();

/// What has finished when this call returns, given its memory.
Wait waitOf(const ApiCall &Call);
/// Whether a stream allocated it, as cudaMallocAsync does.
bool isFromPool(const Region &Memory);

/// Whether the device attribute or property with this name tells which memory
/// the device can reach.
bool describesPlacement(llvm::StringRef Name);

} // namespace cuda_tidy::api
