#include "checks/queries/Buffers.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

bool isTyped(QualType Element) {
  return !Element.isNull() && !Element->isVoidType();
}

/// Looks through conversions to `void *`, and through untyped parameters.
void findType(const Unit &Code, Site At, Buffer &Into) {
  while (At) {
    const Expr *Written = expression(At).IgnoreParens();
    // No cast changes the type of the pointer that an allocator sets.
    if (const Expr *Bare = Written->IgnoreParenCasts();
        Into.Role == Role::Slot && isTyped(pointee(pointee(Bare->getType()))))
      Written = Bare;
    QualType Element = Written->getType();
    if (Into.Role != Role::Symbol || Written->isPRValue())
      Element = pointee(Element);
    if (Into.Role == Role::Slot)
      Element = pointee(Element);
    if (isTyped(Element)) {
      Into.Typed = beside(At, Written);
      Into.Element = Element;
      return;
    }
    const auto *Cast = dyn_cast<CastExpr>(Written);
    At = Cast ? beside(At, Cast->getSubExpr()) : passedFor(Code, At);
  }
}

/// Most allocators return a status, which spares the search for a parent.
const CastExpr *castOf(const Unit &Code, const Stmt *Node) {
  const auto *Result = dyn_cast<Expr>(Node);
  return Result && Result->getType()->isPointerType()
             ? dyn_cast_if_present<CastExpr>(Code.Index.parent(Result))
             : nullptr;
}

/// The type that an untyped allocation is converted to when it is returned.
void findResultType(const Unit &Code, const ApiCall &Call, Buffer &Into) {
  const ValueDecl *Holder = Call.Allocated ? Call.Allocated->Decl : nullptr;
  for (Site At = Call.At; At; At = {At.In->Call, At.In->Caller, At.Order}) {
    const CastExpr *Cast = castOf(Code, At.Stmt);
    if (Cast && Cast->getCastKind() == CK_BitCast &&
        isTyped(pointee(Cast->getType()))) {
      Into.Typed = beside(At, Cast);
      Into.Element = pointee(Cast->getType());
      return;
    }
    if (!anyNode(At.In->Function->getBody(), [&](const Stmt &Node) {
          const auto *Return = dyn_cast<ReturnStmt>(&Node);
          const Expr *Result = Return ? Return->getRetValue() : nullptr;
          return Result && (Result->IgnoreParenImpCasts() == At.Stmt ||
                            (Holder && namedVariable(*Result) == Holder));
        }))
      return;
  }
}

const ApiCall::Operand *symbolIf(const ApiCall &Call, bool IsWritten) {
  const api::Function &Entry = *Call.Entry;
  std::optional<unsigned> Position = Entry.position(Role::Symbol);
  return Position && Entry.Arguments[*Position].Writes == IsWritten
             ? Call.operand(Role::Symbol)
             : nullptr;
}

} // namespace

const ApiCall::Operand *destinationOf(const ApiCall &Call) {
  const ApiCall::Operand *Plain = Call.operand(Role::Destination);
  return Plain ? Plain : symbolIf(Call, /*IsWritten=*/true);
}

const ApiCall::Operand *sourceOf(const ApiCall &Call) {
  const ApiCall::Operand *Plain = Call.operand(Role::Source);
  return Plain ? Plain : symbolIf(Call, /*IsWritten=*/false);
}

std::optional<bool> isClaimedOnDevice(const ApiCall &Call,
                                      const ApiCall::Operand &Operand) {
  if (Call.operand(Role::Kind)) {
    // Bit 0 of a kind is its destination's side, and bit 1 its source's.
    int64_t Kind = Call.value(Role::Kind).known().value_or(-1);
    if (Kind < 0 || Kind >= static_cast<int64_t>(api::CopyKind::Default))
      return std::nullopt;
    return (Kind & (&Operand == destinationOf(Call) ? 1 : 2)) != 0;
  }
  const api::Function &Entry = *Call.Entry;
  std::optional<unsigned> Position = Entry.position(Operand.Role);
  if (!Position)
    return std::nullopt;
  const api::Argument &Wanted = Entry.Arguments[*Position];
  if (Wanted.Side == Space::Unknown && Wanted.By != Agent::Device)
    return std::nullopt;
  return Wanted.Side != Space::Pageable;
}

const ApiCall::Operand *byteCountOf(const ApiCall &Call) {
  if (Call.operand(Role::Elements) || Call.operand(Role::Parameters))
    return nullptr;
  const ApiCall::Operand *Bytes = Call.operand(Role::Bytes);
  if (!Bytes)
    Bytes = Call.operand(Role::Width);
  return Bytes && Bytes->Is.Amount ? Bytes : nullptr;
}

SmallVector<Buffer, 2> buffersOf(const Unit &Code, const ApiCall &Call) {
  SmallVector<Buffer, 2> Buffers;
  auto Add = [&](const ApiCall::Operand *Operand) {
    if (!Operand)
      return;
    Buffer &Added = Buffers.emplace_back();
    Added.Pointer = Operand->Is;
    Added.Role = Operand->Role;
    findType(Code, beside(Call.At, Operand->Expr), Added);
  };
  api::Action Does = Call.Entry->Does;
  if (Does == api::Action::Allocate) {
    Add(Call.operand(Role::Slot));
    if (Buffers.empty())
      Buffers.emplace_back();
    if (!Buffers[0].Typed)
      findResultType(Code, Call, Buffers[0]);
    Buffers[0].Pointer = {};
    Buffers[0].Pointer.Is = Value::Pointer;
    Buffers[0].Pointer.Target = Call.Allocated;
  } else if (Does == api::Action::Copy || Does == api::Action::Fill) {
    Add(destinationOf(Call));
    Add(sourceOf(Call));
  }
  for (Buffer &Each : Buffers) {
    if (Each.Element.isNull())
      continue;
    Each.Element =
        Code.AST.getBaseElementType(Each.Element).getUnqualifiedType();
    Each.ElementSize = sizeOf(Code.AST, Each.Element);
  }
  return Buffers;
}

bool namesWrongObject(const Unit &Code, const ApiCall &Call) {
  if (Call.Entry->Does == api::Action::Allocate) {
    // `&out` for a `T **out` makes the elements look like pointers.
    Value Slot = Call.value(Role::Slot);
    const auto *Out = dyn_cast_if_present<ParmVarDecl>(
        Slot.region() && Slot.Target->Is == Region::Variable ? Slot.Target->Decl
                                                             : nullptr);
    return Slot.space() == Space::Symbol ||
           (Out && Out->getType()->isPointerType() &&
            Out->getType()->getPointeeType()->isPointerType());
  }
  const ApiCall::Operand *Offset = Call.operand(Role::Offset);
  if (Offset && api::isCopyKind(*Offset->Expr))
    return true;

  SmallVector<Buffer, 2> Buffers = buffersOf(Code, Call);
  auto HoldsPointers = [](const Buffer &Each) {
    return Each.ElementSize && Each.Element->isPointerType();
  };
  const ApiCall::Operand *Bytes = byteCountOf(Call);
  bool MovesOnePointer = llvm::all_of(Buffers, HoldsPointers) && Bytes &&
                         Bytes->Is.known() == Buffers[0].ElementSize;
  return llvm::any_of(Buffers, [&](const Buffer &Each) {
    Space In = Each.Pointer.space();
    if (Each.Role == Role::Symbol)
      return (In != Space::Symbol && In != Space::Managed &&
              In != Space::Unknown) ||
             (Each.Typed && expression(Each.Typed).getType()->isPointerType() &&
              !MovesOnePointer);
    if (In == Space::Symbol)
      return true;
    if (!Each.Pointer.AddressOf || In == Space::Device)
      return false;
    const Expr *Object = Each.Pointer.AddressOf->getSubExpr()->IgnoreParens();
    return isContainer(Object->getType()) ||
           (Object->getType()->isPointerType() && !MovesOnePointer &&
            isa<DeclRefExpr, MemberExpr>(Object));
  });
}

bool isShared(const Region &Memory) {
  return Memory.Is == Region::Variable &&
         Memory.Decl->hasAttr<CUDASharedAttr>();
}

} // namespace cuda_tidy
