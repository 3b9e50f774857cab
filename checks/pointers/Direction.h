// Whether the sides that a copy claims agree with its pointers.
#pragma once

#include "checks/queries/Buffers.h"

namespace cuda_tidy {

api::CopyKind kindFor(bool ToDevice, bool FromDevice);

/// One end of a copy.
struct ClaimedEnd {
  const ApiCall::Operand *Operand;
  /// What the kind says.
  bool ClaimedOnDevice;

  Space space() const {
    return Operand->Role == api::Role::Symbol ? Space::Device
                                              : Operand->Is.space();
  }
  bool fits(bool OnDevice) const {
    return space() != (OnDevice ? Space::Pageable : Space::Device);
  }
  bool isOnHost() const {
    return space() == Space::Pageable || space() == Space::Pinned;
  }
  bool isKnown() const { return isOnHost() || space() == Space::Device; }
};

struct ClaimedCopy {
  ClaimedEnd To, From;

  api::CopyKind kind() const {
    return kindFor(To.ClaimedOnDevice, From.ClaimedOnDevice);
  }
  const ClaimedEnd *culprit() const {
    if (!To.fits(To.ClaimedOnDevice))
      return &To;
    return From.fits(From.ClaimedOnDevice) ? nullptr : &From;
  }
  /// Whether swapping the operands would satisfy the kind.
  bool isReversed() const {
    return To.ClaimedOnDevice != From.ClaimedOnDevice &&
           To.fits(From.ClaimedOnDevice) && From.fits(To.ClaimedOnDevice) &&
           !(To.isOnHost() && From.isOnHost()) &&
           To.Operand->Role != api::Role::Symbol &&
           From.Operand->Role != api::Role::Symbol;
  }
};

/// The copy, if the sides that it claims contradict its pointers.
std::optional<ClaimedCopy> contradiction(const Unit &Code, const ApiCall &Call);

/// Where the direction is written: the kind, or else the call.
Site kindSite(const Unit &Code, const ApiCall &Call);

} // namespace cuda_tidy
