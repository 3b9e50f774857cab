#include "checks/engine/HandleState.h"
#include "llvm/Support/DJB.h"

using namespace clang;

namespace cuda_tidy {

std::optional<Value> createNumberedHandle(Engine &Eng, const ApiCall &Call) {
  const ApiCall::Operand *Slot = Call.operand(api::Role::Slot);
  if (!Slot || !Call.Entry->Described)
    return std::nullopt;
  QualType Type = Slot->Expr->getType();
  if (Slot->Expr->isPRValue())
    Type = pointee(Type);
  if (Type.isNull() || !Type->isIntegerType())
    return std::nullopt;
  Value Number = Eng.Typed.conjure(Type, Origin::Derived);
  Object &Handle = Eng.Heap.create(Region::Handle);
  Handle.Origin = Call.At;
  Handle.Allocator = Call.Entry;
  Handle.In = Call.Entry->Allocates;
  Handle.Address = Number.Amount;
  // Copies of a number are not followed, so none can be called the last.
  Handle.IsKept = true;
  Eng.Heap.fill(Handle, Contents::Zero);
  Eng.Typed.store(Slot->Is, Type, Number);
  return pointerTo(Handle);
}

Value handleOf(Engine &Eng, const Value &Given, QualType Type) {
  if (Given.Amount) {
    // Unseen code may have had the number, and changed anything behind it.
    for (const Object *Each : Eng.Heap.objects())
      if (Each->Is == Region::Handle && Each->Address == Given.Amount &&
          Each->Origin.Order > Eng.Heap.Now.LastUnseenCall)
        return pointerTo(*Each);
    return {};
  }
  if (!Given.Target || Given.Target->Is == Region::Handle)
    return Given;
  // An object whose members the program can read has no room for our fields.
  QualType State = pointee(Type);
  if (Given.Target->Is == Region::Input && !State.isNull() &&
      State->isIncompleteType())
    return Given;
  invalidate(Eng, Given, Type);
  return {};
}

Value fieldOf(const Value &Handle, const llvm::Twine &Name) {
  if (!Handle.region() || objectOf(*Handle.Target).IsMany)
    return {};
  // The stream lies first. A hash gives a field one place in all model files.
  constexpr int64_t Apart = 1 << 12;
  return displaced(Handle, (int64_t{llvm::djbHash(Name.str())} + 1) * Apart);
}

const Term *compute(Engine &Eng, const Invocation &Call,
                    const api::Count &Wanted) {
  using api::Count;
  auto Operand = [&](size_t Position) {
    return compute(Eng, Call, *Wanted.Operands[Position]);
  };
  switch (Wanted.Is) {
  case Count::Literal:
    return Eng.Numbers.constant(Wanted.Value);
  case Count::Given:
    return Call.argument(Wanted.Position).Amount;
  case Count::Field: {
    Value Field = fieldOf(handleOf(Eng, Call.argument(Wanted.Position),
                                   Call.typeAt(Wanted.Position)),
                          Wanted.Name);
    return Field.Target ? Eng.Heap.load(Field, 8, Store::Integer).Amount
                        : nullptr;
  }
  case Count::Pick: {
    const Term *Index = Operand(0);
    uint64_t Chosen = Index ? Index->Known.value_or(-1) : -1;
    return Chosen < Wanted.Operands.size() - 1 ? Operand(Chosen + 1) : nullptr;
  }
  case Count::Binary:
    break;
  }
  const Term *Left = Operand(0), *Right = Operand(1);
  if (!Left || !Right)
    return nullptr;
  // In the dividend's type, it is the same term as the program's own quotient.
  bool IsLikeProgram = Wanted.Operator == BO_Div && Left->Type.Bits >= 32 &&
                       Left->Type.range().contains(Right->Range);
  return Eng.Numbers.binary(Wanted.Operator, Left, Right,
                            IsLikeProgram ? Left->Type : Int64);
}

} // namespace cuda_tidy
