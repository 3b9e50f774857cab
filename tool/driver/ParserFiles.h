// The files that the parser sees and the disk does not hold.
#pragma once

#include "tool/driver/Preamble.h"

namespace cuda_tidy {

/// Lays a chain of preambles, and the probe folders, over Sources.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withPreambles(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Sources,
              const Preamble *Top);

} // namespace cuda_tidy
