// Evidence that a name which hides a device variable loses a value.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/Hiding.h"

namespace cuda_tidy {

struct LostValue {
  enum Form : uint8_t {
    DeadWrite,    ///< The device variable is read, and never gets the value.
    UnreadUpload, ///< The host sets it, and no device code can read it.
    PassedAtLaunch,
  };
  Form Is;
  /// The read, the upload or the launch's argument.
  const clang::Expr *Witness;
  /// The writes that nothing reads, apart from a local's initializer.
  std::vector<Mention> DeadWrites = {};
};

std::optional<LostValue> lostValue(const Unit &Code, const Hiding &Found);

/// Whether the value of the hiding variable flows anywhere but into itself.
bool isReallyRead(const Unit &Code, const Hiding &Found);

/// Whether anything but its initializer sets the variable.
bool isWritten(const Unit &Code, const clang::VarDecl &Local);

} // namespace cuda_tidy
