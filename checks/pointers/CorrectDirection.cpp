#include "checks/pointers/CorrectDirection.h"
#include "checks/edit/Editor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::CopyKind;
using api::Role;

/// Whether the program shows that the data should move to the device. That
/// tells a wrong kind from swapped operands.
std::optional<bool> wantsUpload(const Run &In, const ApiCall &Call,
                                const Region *Host, const Region *Device) {
  if (!Device)
    return std::nullopt;
  const Access *LastWrite = nullptr, *Next = nullptr;
  bool HostIsNewer = false;
  for (const Access &Use : In.Accesses) {
    const Region *Target = Use.Pointer.region();
    if (!Target || Use.Call == Call.Expr)
      continue;
    if (Use.At.Order > Call.At.Order) {
      if (Target == Device && !Next)
        Next = &Use;
    } else if (Use.Writes && Target == Device) {
      LastWrite = &Use;
      HostIsNewer = false;
    } else if (Use.Writes && Target == Host) {
      HostIsNewer = true;
    }
  }
  bool IsReadNext = Next && Next->Reads && Next->By == Agent::Device;
  if (LastWrite && LastWrite->Launch)
    return HostIsNewer && IsReadNext;
  bool IsEmpty = !LastWrite && Device->Is == Region::Allocation &&
                 Device->EscapesAt.value_or(UINT_MAX) > Call.At.Order;
  return IsEmpty || IsReadNext ? std::optional(true) : std::nullopt;
}

struct Remedy {
  FixKind Kind;
  /// The cudaMemcpyKind that the call ends up with.
  CopyKind Direction;

  bool operator==(const Remedy &Other) const {
    return Kind == Other.Kind && Direction == Other.Direction;
  }
};

Remedy remedy(const Unit &Code, const Run &In, const ApiCall &Call,
              const ClaimedCopy &Made) {
  if (!Made.isReversed())
    return {FixKind::CorrectKind,
            Made.To.isKnown() && Made.From.isKnown()
                ? kindFor(!Made.To.isOnHost(), !Made.From.isOnHost())
                : CopyKind::Default};
  bool SaysUpload = Made.To.ClaimedOnDevice;
  const ClaimedEnd &Host = SaysUpload ? Made.To : Made.From;
  const ClaimedEnd &Device = SaysUpload ? Made.From : Made.To;
  QualType Source = Made.From.Operand->Expr->IgnoreParenImpCasts()->getType();
  bool IsWritable =
      !(Source->isPointerType() ? Source->getPointeeType() : Source)
           .isConstant(Code.AST);
  if (IsWritable && wantsUpload(In, Call, Host.Operand->Is.region(),
                                Device.Operand->Is.region()) == SaysUpload)
    return {FixKind::SwapOperands, Made.kind()};
  return {FixKind::AssumeOperands, kindFor(!SaysUpload, SaysUpload)};
}

void swapArguments(Editor &Edit, const ApiCall &Call, const Site &Kind,
                   Role One, Role Other) {
  const Expr *First = Call.argument(One), *Second = Call.argument(Other);
  Edit.require(!First == !Second);
  if (!First || !Second)
    return;
  Site Left = spelled(Edit.Code, beside(Call.At, First), Kind.In);
  Site Right = spelled(Edit.Code, beside(Call.At, Second), Kind.In);
  Edit.require(Left.In == Kind.In && Right.In == Kind.In);
  Edit.replace(expression(Left), Edit.text(*Right.Stmt));
  Edit.replace(expression(Right), Edit.text(*Left.Stmt));
}

} // namespace

std::optional<Fix> correctDirection(const Unit &Code, const Run &From,
                                    const ApiCall &Call,
                                    const ClaimedCopy &Wrong) {
  Remedy Chosen = remedy(Code, From, Call, Wrong);
  const Expr *Written = Call.argument(Role::Kind);
  if (!Written)
    return std::nullopt;
  Site Kind = kindSite(Code, Call);
  Editor Edit(Code);
  Edit.require(everyContext(
      Code, *Kind.Stmt, &Run::Calls,
      [&](const Run &In,
          const ApiCall &Other) -> std::optional<CallingContext> {
        if (!Other.operand(Role::Kind) ||
            !isSameText(kindSite(Code, Other).Stmt, Kind.Stmt))
          return std::nullopt;
        std::optional<ClaimedCopy> Made = contradiction(Code, Other);
        return CallingContext{Other.At.In,
                              Made && remedy(Code, In, Other, *Made) == Chosen};
      }));

  if (Chosen.Kind == FixKind::SwapOperands) {
    swapArguments(Edit, Call, Kind, Role::Destination, Role::Source);
    swapArguments(Edit, Call, Kind, Role::DestinationPitch, Role::SourcePitch);
  } else if (isa<CXXDefaultArgExpr>(Written)) {
    bool LacksOffset = isa<CXXDefaultArgExpr>(Call.argument(Role::Offset));
    Edit.insertArgument(*Call.Expr,
                        *Call.Entry->position(Role::Kind) - LacksOffset,
                        std::string(LacksOffset ? "0, " : "") +
                            api::spell(Chosen.Direction).str());
  } else {
    // A kind that is computed may be right in cases that no run reached.
    Edit.require(isa<DeclRefExpr>(
        expression(defined(Code, Kind)).IgnoreParenImpCasts()));
    Edit.replace(expression(Kind), api::spell(Chosen.Direction));
  }
  return Edit.finish(Chosen.Kind);
}

} // namespace cuda_tidy
