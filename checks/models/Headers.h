// What is known of a library's functions from the header that declares them.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy {

/// Whether the functions of the system header at this path neither give the
/// device work nor wait for it.
bool leavesDeviceAlone(llvm::StringRef Header);

} // namespace cuda_tidy
