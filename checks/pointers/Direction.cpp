#include "checks/pointers/Direction.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {

using api::CopyKind;
using api::Role;

CopyKind kindFor(bool ToDevice, bool FromDevice) {
  if (FromDevice)
    return ToDevice ? CopyKind::DeviceToDevice : CopyKind::DeviceToHost;
  return ToDevice ? CopyKind::HostToDevice : CopyKind::HostToHost;
}

std::optional<ClaimedCopy> contradiction(const Unit &Code,
                                         const ApiCall &Call) {
  const api::Function &Entry = *Call.Entry;
  if (Entry.Does != api::Action::Copy || !Entry.IsCuda)
    return std::nullopt;
  ClaimedCopy Made{{destinationOf(Call), false}, {sourceOf(Call), false}};
  if (!Made.To.Operand || !Made.From.Operand)
    return std::nullopt;
  for (ClaimedEnd *Each : {&Made.To, &Made.From}) {
    std::optional<bool> OnDevice = isClaimedOnDevice(Call, *Each->Operand);
    if (!OnDevice)
      return std::nullopt;
    Each->ClaimedOnDevice = *OnDevice;
  }
  if (!Made.culprit() || namesWrongObject(Code, Call))
    return std::nullopt;
  return Made;
}

Site kindSite(const Unit &Code, const ApiCall &Call) {
  const ApiCall::Operand *Kind = Call.operand(Role::Kind);
  return Kind && !isa<CXXDefaultArgExpr>(Kind->Expr)
             ? spelled(Code, beside(Call.At, Kind->Expr))
             : Call.At;
}

} // namespace cuda_tidy
