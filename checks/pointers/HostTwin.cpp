// use-host-copy: host code names a device buffer where it meant the host buffer
// that the program copies to or from it.
#include "checks/edit/Twins.h"
#include "checks/pointers/HostAccess.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Types.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// The copy that makes the access, if it moves the whole buffer to or from the
/// start of a host buffer.
const ApiCall *wholeCopyAt(const Unit &Code, const Run &In, const Access *Use,
                           Role HostEnd) {
  const ApiCall *Copy = callOf(In, Use);
  if (!Copy || Copy->Entry->Does != api::Action::Copy || Use->Pointer.Offset ||
      Use->Pointer.Index || !copiesWhole(Code, *Copy, *Use->Pointer.Target))
    return nullptr;
  Value Host = Copy->value(HostEnd);
  return Host.region() && isOnHost(*Host.Target) && !Host.Offset && !Host.Index
             ? Copy
             : nullptr;
}

/// The host buffer whose copy would be pointless if the code meant the device.
const Region *meantBuffer(const Unit &Code, const Run &In, const Region &Device,
                          const Site &At, bool Writes) {
  Flow Named = flowOf(Code, In, Device, At);
  // The upload would overwrite all that the code writes.
  if (const ApiCall *Upload = wholeCopyAt(Code, In, Named.Next, Role::Source);
      Upload && Named.IsDead && (Writes || !Named.WasWritten))
    return Upload->value(Role::Source).Target;
  const ApiCall *Download =
      wholeCopyAt(Code, In, Named.Last, Role::Destination);
  if (!Download)
    return nullptr;
  // Nothing would read the download, or what the code writes after it.
  const Region *Host = Download->value(Role::Destination).Target;
  Flow Twin = flowOf(Code, In, *Host, At);
  bool IsCurrent = Twin.Last && Twin.Last->Call == Download->Expr;
  return IsCurrent && (Writes ? Named.IsDead && Twin.IsReadNext : Twin.IsDead)
             ? Host
             : nullptr;
}

} // namespace

std::optional<Fix> useHostTwin(const Unit &Code, const Run &In,
                               const AccessGroup &Group, const Access &First) {
  const Region *Device = First.Pointer.region();
  if (!Device || !Device->Decl || First.At.In->Caller || !Group.isCertain())
    return std::nullopt;
  bool Writes = false;
  for (const Access *Each : Group.All) {
    if (Each->At.In == First.At.In && Each->Pointer.region() != Device)
      return std::nullopt;
    Writes |= Each->Writes;
  }
  const Region *Host =
      meantBuffer(Code, In, *Device, beside(First.At, Group.Within), Writes);
  if (!Host)
    return std::nullopt;

  Editor Edit(Code);
  std::string Meant;
  forEachNode(Group.Within, [&](const Stmt &Node) {
    if (!declaresSameEntity(entityOf(Node), Device->Decl))
      return;
    // In the body of an `if`, a CUDA call may need the device's pointer.
    if (llvm::none_of(Group.All, [&](const Access *Each) {
          return contains(Code, *Each->At.Stmt, Node);
        }))
      return;
    TwinBuffers Twins =
        twinsOf(Code, In, beside(First.At, &Node),
                [&](const Region &Each) { return &Each == Host; });
    if (Twins.empty())
      return Edit.spoil();
    Meant = Twins.front().Pointer;
    const auto *Star =
        dyn_cast_or_null<UnaryOperator>(writtenParent(Code, Node));
    if (Meant.front() != '&')
      Edit.replace(cast<Expr>(Node), Meant);
    else if (Star && Star->getOpcode() == UO_Deref)
      Edit.replace(*Star, Meant.substr(1));
    else
      Edit.replace(cast<Expr>(Node), "(" + Meant + ")");
  });
  // An access through an alias would be left behind.
  Edit.require(llvm::all_of(Group.All, [&](const Access *Each) {
    return mentions(Each->At.Stmt, *Device->Decl);
  }));
  return Edit.finish(FixKind::UseHostCopy,
                     "if the host buffer was meant, use '" + Meant + "'");
}

} // namespace cuda_tidy
