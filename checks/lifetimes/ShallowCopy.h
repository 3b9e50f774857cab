// An object that releases memory in its destructor, copied member by member.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

struct ShallowCopy {
  /// The construction or the assignment.
  const clang::Expr *Copy;
  const clang::Expr *Original;
  const clang::CXXRecordDecl *Owner;
};

/// The copy whose destructor, or whose original's, made the release.
std::optional<ShallowCopy> shallowCopyBehind(const Unit &Code, const Run &In,
                                             const Released &Gone);

/// Offers to delete the owner's copy operations. That is the Repair only if a
/// reference can take the place of the one copy that there is.
void forbidCopies(const Unit &Code, const ShallowCopy &Found, Warning &To);

} // namespace cuda_tidy
