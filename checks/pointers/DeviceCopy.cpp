#include "checks/edit/Editor.h"
#include "checks/pointers/HostPointer.h"
#include "checks/syntax/Scope.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The device's end of a copy that has the host's memory at the other.
const ApiCall::Operand *twinIn(const ApiCall &Call, const Region &Host,
                               bool IsUpload) {
  const ApiCall::Operand *To = Call.operand(api::Role::Destination);
  const ApiCall::Operand *From = Call.operand(api::Role::Source);
  if (Call.Entry->Does != api::Action::Copy || !To || !From ||
      !Call.operand(api::Role::Bytes))
    return nullptr;
  auto [Near, Far] = IsUpload ? std::pair(From, To) : std::pair(To, From);
  auto IsAtStart = [](const Value &Pointer) {
    return Pointer.region() && Pointer.Offset == 0 && !Pointer.Index;
  };
  return Near->Is.region() == &Host && IsAtStart(Near->Is) &&
                 IsAtStart(Far->Is) && Far->Is.space() == Space::Device
             ? Far
             : nullptr;
}

struct Twin {
  const ApiCall *Copy = nullptr;
  const ApiCall::Operand *Operand = nullptr;

  const Region *region() const {
    return Operand ? Operand->Is.region() : nullptr;
  }
};

/// The device buffer that stands for the host's memory during this use: it
/// holds what the device reads, and what the device writes is copied back.
Twin findTwin(const HostUse &Use) {
  unsigned Now = Use.first().At.Order;
  Twin Uploaded, Downloaded;
  for (const ApiCall &Call : Use.In.Calls) {
    bool IsEarlier = Call.At.Order < Now;
    if (const ApiCall::Operand *Far = twinIn(Call, Use.memory(), IsEarlier)) {
      (IsEarlier ? Uploaded : Downloaded) = {&Call, Far};
      if (!IsEarlier)
        break;
    }
  }
  if (Use.writes() && !Downloaded.Copy)
    return {};
  if (!Use.first().Reads && Downloaded.Copy)
    return Downloaded;
  if (!Uploaded.Copy ||
      (Use.writes() && Uploaded.region() != Downloaded.region()))
    return {};
  bool IsStale = llvm::any_of(Use.In.Accesses, [&](const Access &Write) {
    return Write.Writes && Write.By != Agent::Device &&
           Write.Pointer.Target == &Use.memory() &&
           Write.At.Order > Uploaded.Copy->At.Order && Write.At.Order < Now;
  });
  return IsStale ? Twin() : Uploaded;
}

/// The pointer as code in that frame can write it. A global, or a member of the
/// same class, can come from another frame.
const Expr *nameIn(const Unit &Code, const Twin &Found, const Frame *In) {
  Site Named = spelled(Code, beside(Found.Copy->At, Found.Operand->Expr), In);
  const Expr *Pointer = expression(Named).IgnoreParenCasts();
  bool IsLocal = anyNode(Pointer, [&](const Stmt &Node) {
    if (isa<CXXThisExpr>(Node))
      return Named.In->Function->getDeclContext() !=
             In->Function->getDeclContext();
    const VarDecl *Variable =
        isa<DeclRefExpr>(Node) ? namedVariable(cast<Expr>(Node)) : nullptr;
    return Variable && Variable->isLocalVarDeclOrParm();
  });
  return (Named.In == In || !IsLocal) && !hasSideEffects(Code, *Pointer)
             ? Pointer
             : nullptr;
}

/// nameIn() has seen to it that `this` is of the same class in both places.
bool isVisibleAt(const Unit &Code, const Expr &Name, const Stmt &At) {
  const auto *Member = dyn_cast<MemberExpr>(&Name);
  if (!Member || !isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return meansSameAt(Code, Name, At);
  return anyNode(&At,
                 [](const Stmt &Node) { return isa<CXXThisExpr>(Node); }) &&
         (!Member->isImplicitAccess() ||
          llvm::is_contained(
              lookupAt(Code, Member->getMemberDecl()->getName(), At),
              Member->getMemberDecl()));
}

/// Whether code that runs between the two may assign to a part of the name.
bool mayChange(const Expr &Name, const Site &Copy, const HostUse &Use) {
  unsigned From = std::min(Copy.Order, Use.first().At.Order);
  unsigned To = std::max(Copy.Order, Use.first().At.Order);
  return llvm::any_of(Use.In.Accesses, [&](const Access &Write) {
    return Write.Writes && Write.By == Agent::Host && Write.At.Order > From &&
           Write.At.Order < To && Write.Pointer.Names &&
           mentions(&Name, *Write.Pointer.Names);
  });
}

/// Whether its form shows it to be the start of an object.
bool isStart(const Unit &Code, const Expr &Pointer) {
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(&Pointer))
    return Call->getMethodDecl() &&
           Call->getMethodDecl()->getParent()->isInStdNamespace();
  const auto *Address = dyn_cast<UnaryOperator>(&Pointer);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return Pointer.getType()->isArrayType() && isa<DeclRefExpr>(Pointer);
  const Expr *Index = nullptr;
  if (const auto *Element =
          dyn_cast<CXXOperatorCallExpr>(Address->getSubExpr()))
    Index = Element->getArg(Element->getNumArgs() - 1);
  std::optional<llvm::APSInt> Position =
      Index ? Index->getIntegerConstantExpr(Code.AST) : std::nullopt;
  return Position && Position->isZero();
}

} // namespace

std::optional<Fix> useDeviceCopy(const Unit &Code, const HostUse &Use) {
  const auto *Argument = dyn_cast<Expr>(Use.Blamed.Stmt);
  Twin Found = findTwin(Use);
  if (!Argument || !Found.Copy || !Use.first().Pointer.IsExact)
    return std::nullopt;
  const Expr *Device = nameIn(Code, Found, Use.Blamed.In);
  if (!Device || !Device->getType()->isPointerType())
    return std::nullopt;

  // The argument must be the host's operand of the copy, or that plus an
  // offset.
  const Expr *Host = Argument->IgnoreParenCasts();
  while (const auto *Sum = dyn_cast<BinaryOperator>(Host)) {
    if (!Sum->isAdditiveOp())
      return std::nullopt;
    Host = Sum->getLHS()->IgnoreParenCasts();
  }
  const ApiCall::Operand *Near = Found.Copy->operand(
      Found.Operand->Role == api::Role::Source ? api::Role::Destination
                                               : api::Role::Source);
  const Expr *Copied = nameIn(Code, {Found.Copy, Near}, Use.Blamed.In);
  QualType Element = pointee(Host->getType());
  if (!Copied || Element.isNull() || hasSideEffects(Code, *Host))
    return std::nullopt;

  Editor Edit(Code);
  Edit.require(Edit.text(*Host) == Edit.text(*Copied) || isStart(Code, *Host));
  Edit.require(
      Code.AST.hasSameUnqualifiedType(Element, pointee(Device->getType())) &&
      Element.isAtLeastAsQualifiedAs(pointee(Device->getType()), Code.AST));
  Edit.require(isVisibleAt(Code, *Device, *Argument) &&
               !mayChange(*Device, Found.Copy->At, Use));
  Edit.require(Found.region()->Origin.Order < Use.first().At.Order ||
               Found.region()->Is == Region::Input);
  Edit.require(llvm::none_of(Use.In.Releases, [&](const Release &Freed) {
    return Freed.Pointer.Target == Found.region() &&
           Freed.At.Order < Use.first().At.Order;
  }));
  Edit.replace(*Host, Edit.operand(*Device, Precedence::Unary));
  return Edit.finish(FixKind::UseDeviceCopy);
}

} // namespace cuda_tidy
