#include "checks/queries/PointerAddress.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// What the byte count says about the data.
class Count {
public:
  explicit Count(const ApiCall &Call) {
    if (const ApiCall::Operand *Bytes = byteCountOf(Call)) {
      Known = Bytes->Is.known();
      collect(*Bytes->Is.Amount);
    }
  }

  bool measures(llvm::function_ref<bool(QualType)> Matches) const {
    return llvm::any_of(Types, Matches);
  }

  std::optional<int64_t> Known;

private:
  void collect(const Term &Part) {
    if (Part.Is == Term::SizeOf)
      Types.push_back(Part.Size->getTypeOfArgument());
    for (const Term *Operand : {Part.Left, Part.Right})
      if (Operand)
        collect(*Operand);
  }

  SmallVector<QualType, 2> Types;
};

bool isPlainData(const Unit &Code, QualType Type) {
  // An integer as wide as a pointer may be meant to hold one.
  return !Type.isNull() && sizeOf(Code.AST, Type) != 0 && !hasPointers(Type) &&
         !(Type->isIntegerType() &&
           sizeOf(Code.AST, Type) == sizeOf(Code.AST, Code.AST.VoidPtrTy));
}

/// Whether the operand is where an earlier allocator put its result.
bool wasSlot(const Run &In, const ApiCall &Call, const Value &Pointer) {
  return Pointer.region() &&
         llvm::any_of(In.callsOn(Pointer.Target), [&](const ApiCall &Other) {
           Value Slot = Other.value(Role::Slot);
           return Other.Allocated && Other.At.Order < Call.At.Order &&
                  Slot.region() == Pointer.region() &&
                  Slot.Offset == Pointer.Offset && Slot.Index == Pointer.Index;
         });
}

/// Whether it is a field of an object from which the host reads the byte count.
bool isOwnField(const Expr *Addressed, const ApiCall &Call) {
  const auto *Field =
      Addressed ? dyn_cast<MemberExpr>(Addressed->IgnoreParens()) : nullptr;
  const ApiCall::Operand *Bytes = byteCountOf(Call);
  return Field && isa<CXXThisExpr>(Field->getBase()->IgnoreParenImpCasts()) &&
         Bytes && !Bytes->Is.known() &&
         anyNode(Bytes->Expr, llvm::IsaPred<CXXThisExpr>);
}

bool isMistaken(const Unit &Code, const Run &In, const ApiCall &Call,
                const CopyEnd &This, const CopyEnd &Peer) {
  if (!This.Operand || This.Operand->Role == Role::Symbol ||
      This.Object.isNull())
    return false;
  const Value &Pointer = This.Operand->Is;
  const Expr *Addressed = This.addressed();
  Count Bytes(Call);
  auto Is = [](QualType Wanted) {
    return [Wanted](QualType Type) {
      return ASTContext::hasSameUnqualifiedType(Type, Wanted);
    };
  };
  bool IsOnHost = Pointer.space() == Space::Pageable;
  bool MustBeOnDevice = isClaimedOnDevice(Call, *This.Operand).value_or(false);
  if (Addressed && This.pointsToPointer() && IsOnHost && MustBeOnDevice &&
      isPlainData(Code, Peer.data()))
    return true;
  // The other end holds the elements, whatever the count measures.
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          This.Object->getAsCXXRecordDecl());
      Class && Addressed && isContainer(This.Object) &&
      isPlainData(Code, Peer.data()) && !Peer.data()->isCharType() &&
      Class->getTemplateArgs()[0].getKind() == TemplateArgument::Type &&
      Is(Class->getTemplateArgs()[0].getAsType())(Peer.data()))
    return true;
  if (Pointer.space() == Space::Symbol || Bytes.measures(Is(This.Object)) ||
      Bytes.Known == 0)
    return false;
  if (isContainer(This.Object))
    return Addressed && !Bytes.measures(isContainer);
  if (!This.pointsToPointer())
    return false;

  QualType Element = This.Object->getPointeeType();
  int64_t Width = sizeOf(Code.AST, This.Object);
  const VarDecl *Variable = Addressed ? namedVariable(*Addressed) : nullptr;
  bool IsAlone = Variable && !Variable->getType()->isReferenceType();
  bool MayBeOne = !Bytes.Known || Bytes.Known == Width;
  // Nothing lies next to a variable that a longer copy could mean.
  if (IsAlone && !MayBeOne)
    return true;
  if (Bytes.measures([&](QualType Type) {
        return hasPointers(Type) &&
               (Type->isPointerType() || !Is(Element)(Type));
      }))
    return IsAlone && !Bytes.Known && Bytes.measures(Is(Element));

  if (MustBeOnDevice && !Addressed && !Pointer.AddressOf)
    return (IsOnHost || Pointer.space() == Space::Unknown) &&
           !Peer.pointsToPointer() && wasSlot(In, Call, Pointer);
  if (MustBeOnDevice && (IsOnHost || isOwnField(Addressed, Call)))
    return true;
  if (!Addressed)
    return false;
  if (Bytes.Known && *Bytes.Known % Width != 0)
    return true;
  QualType Other = Peer.data();
  if (!Other.isNull() && hasPointers(Other) && !Is(Element)(Other))
    return false;
  if (Bytes.measures(Is(Element)))
    return true;
  if (Bytes.Known == Width || sizeOf(Code.AST, Other) == 0)
    return false;
  return (Is(Element)(Other) && !Other->isPointerType()) ||
         (IsAlone && isPlainData(Code, Other) && !Other->isCharType());
}

} // namespace

CopyEnd endOf(const Unit &Code, const ApiCall &Call,
              const ApiCall::Operand *Operand) {
  if (!Operand)
    return {};
  CopyEnd Made{Operand, spelled(Code, beside(Call.At, Operand->Expr))};
  Made.Bare = expression(Made.Written).IgnoreParenCasts();
  Made.Object = Operand->Role == Role::Symbol ? Made.Bare->getType()
                                              : pointee(Made.Bare->getType());
  return Made;
}

SmallVector<CopyEnd, 2> mistakenEnds(const Unit &Code, const Run &In,
                                     const ApiCall &Call) {
  const api::Function &Entry = *Call.Entry;
  if (!Entry.IsCuda || Call.operand(Role::Parameters) ||
      (Entry.Does != api::Action::Copy && Entry.Does != api::Action::Fill))
    return {};
  SmallVector<CopyEnd, 2> Ends{endOf(Code, Call, destinationOf(Call)),
                               endOf(Code, Call, sourceOf(Call))};
  // One mistaken end shows what the other should hold.
  for (unsigned Side : {0, 1, 0})
    Ends[Side].IsMistaken |=
        isMistaken(Code, In, Call, Ends[Side], Ends[1 - Side]);
  llvm::erase_if(Ends, [](const CopyEnd &Each) { return !Each.IsMistaken; });
  return Ends;
}

} // namespace cuda_tidy
