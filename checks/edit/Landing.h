// What the place of a new CUDA call allows, and the waits that the call needs.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Holds in every calling context of a statement. The buffers are those in
/// device memory that the statement touches from the host.
struct Landing {
  /// Not so in a host callback.
  bool AllowsCalls = true;
  /// Not so during a capture, or while a kernel waits for the host.
  bool AllowsBlocking = true;
  /// Whether a call in the default stream can be made to follow the earlier
  /// work on the buffers. That may be on another device.
  bool CanFollowWork = true;
  /// Whether the current device is the one that holds the buffers.
  bool IsOnBuffersDevice = true;
  /// The call that waits for work which the default stream does not wait for.
  std::string WaitBefore;
  /// Whether later work on the buffers does not wait for the default stream.
  bool NeedsWaitAfter = false;
};

Landing landingAt(const Unit &Code, const clang::Stmt &Statement);

/// The call that waits at At for the work on the memory, in whatever stream;
/// empty if there is none.
std::string waitForUsers(const Unit &Code, const Run &In, const Site &At,
                         const Region &Memory);

} // namespace cuda_tidy
