#include "checks/pointers/CorrectDirection.h"
#include "checks/edit/Editor.h"
#include "checks/edit/Twins.h"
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

bool hasWritableSource(const Unit &Code, const ClaimedCopy &Made) {
  QualType Source = Made.From.Operand->Expr->IgnoreParenImpCasts()->getType();
  return !(Source->isPointerType() ? Source->getPointeeType() : Source)
              .isConstant(Code.AST);
}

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
  if (hasWritableSource(Code, Made) &&
      wantsUpload(In, Call, Host.Operand->Is.region(),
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

/// Whether the copy needs the same remedy in every calling context.
bool isAgreed(const Unit &Code, const ApiCall &Call, const Remedy &Chosen) {
  Site Kind = kindSite(Code, Call);
  return everyContext(
      Code, *Kind.Stmt, &Run::Calls,
      [&](const Run &In,
          const ApiCall &Other) -> std::optional<CallingContext> {
        if (!Other.operand(Role::Kind) ||
            !isSameText(kindSite(Code, Other).Stmt, Kind.Stmt))
          return std::nullopt;
        std::optional<ClaimedCopy> Made = contradiction(Code, Other);
        return CallingContext{Other.At.In,
                              Made && remedy(Code, In, Other, *Made) == Chosen};
      });
}

std::optional<Fix> apply(const Unit &Code, const ApiCall &Call,
                         const Remedy &Chosen) {
  const Expr *Written = Call.argument(Role::Kind);
  Site Kind = kindSite(Code, Call);
  Editor Edit(Code);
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

/// The readings in which the kind is right, and the end that contradicts it
/// names the wrong buffer.
void offerOtherBuffers(const Unit &Code, const Run &In, const ApiCall &Call,
                       const ClaimedCopy &Made, std::optional<Fix> OfKind,
                       Warning &To) {
  const ClaimedEnd &Wrong = *Made.culprit();
  bool IsDestination = &Wrong == &Made.To;
  const ClaimedEnd &Other = IsDestination ? Made.From : Made.To;
  const Value &Named = Wrong.Operand->Is, &Opposite = Other.Operand->Is;
  bool IsSelfCopy = isOntoItself(Made);
  if (IsSelfCopy)
    OfKind.reset();
  if (!Other.fits(Other.ClaimedOnDevice) ||
      Wrong.Operand->Role == Role::Symbol || !Named.region()) {
    To.Repair = std::move(OfKind);
    return;
  }
  std::optional<int64_t> Bytes = Call.value(Role::Bytes).known();
  auto Suits = [&](const Region &Memory) {
    return (Wrong.ClaimedOnDevice ? Memory.In == Space::Device
                                  : isOnHost(Memory)) &&
           &Memory != Opposite.Target &&
           (!Bytes || !Memory.Size ||
            Memory.Size->Known.value_or(*Bytes) >= *Bytes);
  };
  Site Operand =
      placeWithTwins(Code, In, beside(Call.At, Wrong.Operand->Expr), Suits);
  Site Around = beside(Operand, seenFrom(Operand.In, Call.At).Stmt);
  Flow OfNamed = flowOf(Code, In, *Named.Target, Around);
  bool IsPointless = IsDestination ? OfNamed.IsDead : !OfNamed.WasWritten;
  OfNamed.IsDead |= IsSelfCopy;
  OfNamed.WasWritten &= !IsSelfCopy;

  std::vector<Fix> Meant, Possible;
  for (const TwinBuffer &Each : twinsOf(Code, In, Operand, Suits)) {
    Flow OfTwin = flowOf(Code, In, *Each.Memory, Around);
    if (std::optional<Fix> Reading =
            useTwin(Code, expression(Operand), Each, FixKind::CopyOtherBuffer,
                    IsDestination ? "if the kind is right, copy to"
                                  : "if the kind is right, copy from"))
      ((IsDestination ? isMeantAsDestination : isMeantAsSource)(OfTwin, OfNamed)
           ? Meant
           : Possible)
          .push_back(std::move(*Reading));
  }
  offerReadings(To, std::move(OfKind), std::move(Meant), std::move(Possible));
  // The copy would succeed, and do nothing that the program can use.
  if (To.Repair && To.Repair->Kind == FixKind::CorrectKind && IsPointless)
    To.Alternatives.push_back(*std::exchange(To.Repair, std::nullopt));
}

} // namespace

bool isOntoItself(const ClaimedCopy &Made) {
  const Value &To = Made.To.Operand->Is, &From = Made.From.Operand->Is;
  return To.region() && To.region() == From.region() &&
         To.Offset == From.Offset && To.Index == From.Index;
}

void correctDirection(const Unit &Code, const Run &From, const ApiCall &Call,
                      const ClaimedCopy &Wrong, Warning &To) {
  Remedy Chosen = remedy(Code, From, Call, Wrong);
  if (!Call.argument(Role::Kind) || !isAgreed(Code, Call, Chosen))
    return;
  std::optional<Fix> Likelier = apply(Code, Call, Chosen);
  if (!Wrong.isReversed())
    return offerOtherBuffers(Code, From, Call, Wrong, std::move(Likelier), To);
  To.Repair = std::move(Likelier);
  bool SaysUpload = Wrong.To.ClaimedOnDevice;
  std::optional<Fix> Rival;
  if (Chosen.Kind == FixKind::SwapOperands)
    Rival = apply(Code, Call,
                  {FixKind::AssumeOperands, kindFor(!SaysUpload, SaysUpload)});
  else if (hasWritableSource(Code, Wrong))
    Rival = apply(Code, Call, {FixKind::SwapOperands, Wrong.kind()});
  if (Rival)
    To.Alternatives.push_back(std::move(*Rival));
}

} // namespace cuda_tidy
