#include "checks/engine/DescribedCall.h"
#include "checks/engine/HandleState.h"

using namespace clang;

namespace cuda_tidy {

using api::Role;

/// How many of a descriptor's pointers are followed.
constexpr unsigned MaxHeld = 4;

static Value heldIn(const Value &Handle, unsigned Number) {
  return fieldOf(Handle, "held " + Twine(Number));
}

DescribedCall::DescribedCall(Engine &Eng, const Invocation &Call,
                             ApiCall &Logged,
                             llvm::SmallVectorImpl<api::Argument> &Uses)
    : Eng(Eng), Call(Call), Logged(Logged) {
  for (auto [Use, Given] : llvm::zip(Uses, Logged.Operands)) {
    QualType Type = Given.Expr->getType();
    if (llvm::is_contained({Role::Handle, Role::Generator, Role::Descriptor},
                           Use.Is))
      Given.Is = handleOf(Eng, Given.Is, Type);
    // What a class or a reference holds is not known to be the stream.
    if (Use.Is == Role::Stream &&
        (Type->isRecordType() || Given.Expr->isGLValue()))
      Given.Is = {};
    Given.Needs = needs(Use, Given);
  }
  if (!Logged.operand(Role::Scalar) && !Logged.operand(Role::Scale))
    return;
  if (Value Mode = fieldOf(Logged.value(Role::Handle), api::ModeField);
      Mode.Target) {
    Logged.Operands.push_back({Role::Mode, Logged.operand(Role::Handle)->Expr,
                               Eng.Heap.load(Mode, 8, Store::Integer)});
    Uses.push_back({Role::Mode});
  }
}

const Term *DescribedCall::needs(const api::Argument &Use,
                                 const ApiCall::Operand &Given) {
  // With an increment of 0, one element stands for all.
  if (const ApiCall::Operand *Next = &Given + 1;
      Next != Logged.Operands.end() && Next->Role == Role::Increment &&
      Next->Is.known().value_or(0) == 0)
    return nullptr;
  const Term *Count = Use.Length ? compute(Eng, Call, *Use.Length) : nullptr;
  const Term *Bytes = Logged.value(Role::Bytes).Amount;
  bool IsCopied = Use.Is == Role::Source || Use.Is == Role::Destination;
  if (!Use.Length && (Use.Is == Role::Buffer || IsCopied)) {
    Count = Logged.value(Role::Elements).Amount;
    // The byte counts of copies have rules of their own.
    if (Logged.operand(Role::Bytes))
      return Logged.Entry->Does == api::Action::Compute && !Count ? Bytes
                                                                  : nullptr;
  }
  QualType Element = pointee(Given.Expr->getType());
  int64_t Size =
      Element.isNull() || Element->isVoidType() ? 1 : sizeOf(Eng.AST, Element);
  return Count && Size
             ? Eng.Numbers.binary(BO_Mul, Count, Eng.Numbers.constant(Size))
             : nullptr;
}

void DescribedCall::touchScalar(const api::Argument &Use,
                                const ApiCall::Operand &Given) {
  std::optional<int64_t> Mode = Logged.value(Role::Mode).known();
  Agent By = Mode == api::HostMode     ? Agent::Host
             : Mode == api::DeviceMode ? Agent::Device
                                       : Agent::Copy;
  int64_t Size = sizeOf(Eng.AST, pointee(Given.Expr->getType()));
  if (By != Agent::Copy || Use.Writes)
    Eng.Events.touch(Call, {Given.Expr, Given.Is}, By, Use.Reads, Use.Writes,
                     Size ? Eng.Numbers.constant(Size) : nullptr, Logged.Entry);
}

/// No argument spells such a buffer, so the access is the call's.
void DescribedCall::touchIndirect(const api::Argument &Use,
                                  const Value &Holder) {
  if (!Holder.Target)
    return;
  Value Buffer = Eng.Heap.loadPointer(Holder);
  Buffer.Passed = nullptr;
  if (Buffer.Target)
    Eng.Events.touch(Call, {nullptr, Buffer}, Agent::Device, Use.Reads,
                     Use.Writes, nullptr, Logged.Entry);
}

bool DescribedCall::touch(const api::Argument &Use,
                          const ApiCall::Operand &Given) {
  // A library may follow the pointers that it finds in a buffer.
  if (Use.Is == Role::Table || Use.Is == Role::Buffer)
    Eng.Heap.Escape.exposeHeld(Given.Is, 0);
  if (Use.IsOptional &&
      (Given.Is.isUnset() || (Given.Needs && Given.Needs->Known == 0)))
    return true;
  switch (Use.Is) {
  case Role::Scalar:
  case Role::Scale:
    touchScalar(Use, Given);
    return true;
  case Role::Table:
    Eng.Events.touch(Call, {Given.Expr, Given.Is}, Agent::Device,
                     /*Reads=*/true, /*Writes=*/false, Given.Needs,
                     Logged.Entry);
    // The first buffer is certainly used, and stands for the rest.
    touchIndirect(Use, Given.Is);
    break;
  case Role::Descriptor:
    for (unsigned Number = 0; Number < MaxHeld; ++Number)
      if (Given.Is.region() && Given.Is.Target->Is == Region::Handle)
        touchIndirect(Use, heldIn(Given.Is, Number));
    break;
  default:
    return false;
  }
  if (Use.Writes)
    Eng.Entries.BlindSpots.push_back(Eng.TU.Clock);
  return true;
}

void DescribedCall::finish(const Value &Created) {
  const api::Function &Entry = *Logged.Entry;
  Value Handle = Created.Target ? Created : Logged.value(Role::Handle);
  bool Changes =
      Entry.Does == api::Action::SetStream || !Entry.Described->Sets.empty();
  // A handle whose origin is not known may be any of those in view.
  if (Changes && (!Handle.region() || Handle.Target->Is != Region::Handle))
    for (const Object *Each : Eng.Heap.objects())
      if (Each->Is == Region::Handle && Each->Allocator &&
          Each->Allocator->Described)
        Eng.Heap.fill(*Each, Contents::Opaque);
  for (auto [Name, Count] : Entry.Described->Sets) {
    const Term *Set = compute(Eng, Call, *Count);
    if (Value Field = fieldOf(Handle, Name); Field.Target)
      Eng.Heap.store(Field, 8,
                     number(Set ? Set : Eng.Numbers.symbol(Origin::Derived)));
  }
  unsigned Held = 0;
  for (auto [Position, Use] : llvm::enumerate(Entry.Arguments)) {
    Value Given = Call.argument(Position);
    if (Use.Is == Role::Opaque && Given.Target) {
      invalidate(Eng, Given, Call.typeAt(Position));
      // Unlike unseen code, it leaves no other mark of what it may have
      // written.
      Eng.Entries.BlindSpots.push_back(Eng.TU.Clock);
    } else if (Use.Is == Role::Held) {
      Eng.Heap.Escape.expose(Given);
      if (Value Field = heldIn(Handle, Held++); Field.Target)
        Eng.Heap.storePointer(Field, Given);
    }
  }
  if (Call.Object.Expr) {
    Invocation Alone = Call;
    Alone.Arguments.clear();
    invalidate(Eng, Alone);
  }
}

} // namespace cuda_tidy
