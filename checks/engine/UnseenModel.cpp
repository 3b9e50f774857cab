// Calls of the user's functions that are not followed.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {

void invalidate(Engine &Eng, const Value &Operand, QualType Type) {
  Store &Heap = Eng.Heap;
  if (Type.isNull())
    Type = Eng.AST.VoidPtrTy;
  QualType Pointee = Type->getPointeeType();
  bool IsConst = !Pointee.isNull() && Pointee.isConstQualified();
  if (!IsConst && !isAggregate(Type))
    Eng.TU.Presumed.record(Operand.Names, Value());
  if (!Operand.Target)
    return;
  const Region &Target = *Operand.Target;
  // One member, or one object behind a reference, leaves its neighbours alone.
  int64_t Size = 0;
  if (isa_and_nonnull<FieldDecl>(Operand.Names) && !Operand.Index &&
      !Operand.Names->getType()->isArrayType())
    Size = sizeOf(Eng.AST, Operand.Names->getType());
  else if (Type->isReferenceType() && (Operand.Offset || Operand.Index) &&
           Pointee->isRecordType())
    Size = sizeOf(Eng.AST, Pointee);

  Heap.exposeHeld(Operand, Size);
  if (Target.Is == Region::Allocation)
    objectOf(Target).IsKept = true;
  if (IsConst)
    return;
  if (Size)
    Heap.markEscaped(Operand);
  else
    Heap.expose(Operand);
  // A pointer into an array reaches the elements before it too.
  Value Start = Operand;
  if (!Size) {
    Start.Offset = 0;
    Start.Index = nullptr;
  }
  Heap.overwrite(Start, Size);
}

void invalidate(Engine &Eng, const Invocation &Call) {
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
      Method && Method->isImplicitObjectMemberFunction()) {
    QualType Type = Method->getFunctionObjectParameterType();
    // A const method may still change mutable members.
    if (Method->getParent()->hasMutableFields())
      Type.removeLocalConst();
    invalidate(Eng, Call.Object.Is, Eng.AST.getLValueReferenceType(Type));
  } else {
    invalidate(Eng, Call.Object.Is, QualType());
  }
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position)
    invalidate(Eng, Call.argument(Position), Call.typeAt(Position));
}

Value callSummarized(Engine &Eng, const Invocation &Call,
                     const Summary &Effects) {
  Store &Heap = Eng.Heap;
  Value Result = Eng.conjureFor(Call.expr(), /*Varies=*/false);
  // The pointers are found first, as the call may overwrite their holders.
  llvm::SmallVector<Invocation::Operand> Subjects;
  for (const Effect &Each : Effects) {
    Invocation::Operand &Subject = Subjects.emplace_back();
    if (Each.Argument == Effect::Result)
      Subject.Is = Result;
    else if (Each.Argument == ObjectArgument)
      Subject = Call.Object;
    else if (size_t(Each.Argument) < Call.Arguments.size())
      Subject = Call.Arguments[Each.Argument];
    for (int64_t Offset : Each.Loads)
      Subject.Is = Heap.loadPointer(displaced(Subject.Is, Offset));
  }
  if (Call.Object.Is.space() == Space::Device && Effects.empty() &&
      !Eng.frame().OnDevice)
    Eng.touch(Call, Call.Object, Agent::Host, /*Reads=*/true,
              /*Writes=*/false);
  // An allocator does not keep the address of the pointer that it fills.
  Invocation Rest = Call;
  for (const Effect &Each : Effects)
    if (Each.Is == Effect::Stores && Each.Loads.empty() &&
        size_t(Each.Argument) < Call.Arguments.size()) {
      QualType Slot = Call.typeAt(Each.Argument)->getPointeeType();
      if (Call.argument(Each.Argument).region() && !Slot.isNull() &&
          Slot->isPointerType())
        Rest.Arguments[Each.Argument].Is = {};
    }
  invalidate(Eng, Rest);
  Heap.forgetExposed();
  // Host code may wait for the device, or choose another one. A kernel cannot.
  if (!Eng.Queueing) {
    Heap.Now.Queued.waitForAll();
    Heap.Now.Device = Eng.Numbers.symbol();
  }

  for (auto [Each, Subject] : llvm::zip(Effects, Subjects)) {
    auto Allocate = [&, &Made = Each] {
      Object &Fresh =
          Eng.allocate(Call.At, Made.In, Made.From, nullptr, Contents::Opaque);
      // The callee may have kept a pointer to it.
      Fresh.IsKept = true;
      return pointerTo(Fresh);
    };
    switch (Each.Is) {
    case Effect::Reads:
    case Effect::Writes:
      // A null argument may be what the callee tests for.
      if (Subject.Is.Is != Value::Null)
        Eng.touch(Call, Subject, Each.By, Each.Is == Effect::Reads,
                  Each.Is == Effect::Writes);
      break;
    case Effect::Releases:
    case Effect::MayRelease:
      Eng.release(
          {Eng.site(Call.At), Subject.Expr, Subject.Is, Each.From, nullptr, {}},
          Each.Is == Effect::Releases);
      break;
    case Effect::Pins:
      Eng.pin(Subject.Is);
      break;
    case Effect::Stores:
      Eng.store(displaced(Subject.Is, Each.Offset), Eng.AST.VoidPtrTy,
                Allocate());
      break;
    case Effect::Returns:
      Result = Allocate();
      break;
    }
  }
  return Result;
}

} // namespace cuda_tidy
