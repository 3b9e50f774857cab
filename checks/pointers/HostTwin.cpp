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

constexpr StringRef Premise = "if the host buffer was meant, use";

std::optional<Fix> renameInGroup(const Unit &Code, const Run &In,
                                 const AccessGroup &Group, const Access &First,
                                 const Region &Host) {
  const Region &Device = *First.Pointer.Target;
  // Code that is reached in another way too may mean the device there.
  if (!Device.Decl ||
      (First.At.In->Caller && llvm::any_of(Group.All, [&](const Access *Each) {
         return Each->At.In->Call != First.At.In->Call;
       })))
    return std::nullopt;
  Editor Edit(Code);
  std::string Meant;
  forEachNode(Group.Within, [&](const Stmt &Node) {
    if (!declaresSameEntity(entityOf(Node), Device.Decl))
      return;
    // In the body of an `if`, a CUDA call may need the device's pointer.
    if (llvm::none_of(Group.All, [&](const Access *Each) {
          return contains(Code, *Each->At.Stmt, Node);
        }))
      return;
    TwinBuffers Twins =
        twinsOf(Code, In, beside(First.At, &Node),
                [&](const Region &Each) { return &Each == &Host; });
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
  // An access through an alias, or to another buffer, would be left behind.
  Edit.require(llvm::all_of(Group.All, [&](const Access *Each) {
    return mentions(Each->At.Stmt, *Device.Decl);
  }));
  return Edit.finish(FixKind::UseHostCopy,
                     (Premise + " '" + Meant + "'").str());
}

} // namespace

void offerHostTwin(const Unit &Code, const Run &In, const AccessGroup &Group,
                   const Access &First, const Site &Blamed, Warning &To) {
  const Region *Device = First.Pointer.region();
  if (!Device)
    return;
  bool IsAtCall = Blamed.In != First.At.In, Writes = false;
  Site During = {IsAtCall ? seenFrom(Blamed.In, First.At).Stmt : Group.Within,
                 Blamed.In, First.At.Order, First.At.Path};
  for (const Access &Use : In.accessesTo(Device)) {
    if (!Use.At.In->isWithin(During.In) ||
        !contains(Code, *During.Stmt, *seenFrom(During.In, Use.At).Stmt))
      continue;
    if (Use.By != Agent::Host)
      return;
    Writes |= Use.Writes;
  }
  const Region *Host = meantBuffer(Code, In, *Device, During, Writes);
  if (!Host)
    return;
  std::optional<Fix> Renamed;
  if (!IsAtCall) {
    Renamed = renameInGroup(Code, In, Group, First, *Host);
  } else if (!Blamed.In->Caller &&
             expression(Blamed).getType()->isPointerType()) {
    for (const TwinBuffer &Each :
         twinsOf(Code, In, Blamed,
                 [&](const Region &Memory) { return &Memory == Host; }))
      Renamed = useTwin(Code, expression(Blamed), Each, FixKind::UseHostCopy,
                        Premise);
  }
  // After a download, both buffers give a read the same value.
  if (!Renamed && !Writes)
    return;
  if (To.Repair)
    To.Alternatives.push_back(std::move(*To.Repair));
  To.Repair = std::move(Renamed);
}

} // namespace cuda_tidy
