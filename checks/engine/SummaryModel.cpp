// Calls of the user's functions that are not followed.
#include "checks/engine/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {
namespace {

class SummaryModel {
public:
  SummaryModel(Engine &Eng, const Invocation &Call)
      : Eng(Eng), Heap(Eng.Heap), Call(Call),
        Result(Eng.Typed.conjureFor(Call.expr(), originOfResult(Eng, Call))) {}

  Value run(const Summary &Callee);

private:
  /// An effect in the caller's values.
  struct Instance {
    Invocation::Operand Subject;
    const Term *Guard, *Size;
  };
  Invocation::Operand find(const AccessPath &Path);
  const Term *instantiate(const Formula &Described);
  void forget(const Summary &Callee);
  bool enter(const Term *Guard);
  void apply(const Effect &Does, const Instance &Here);

  Engine &Eng;
  Store &Heap;
  const Invocation &Call;
  Value Result;
};

Invocation::Operand SummaryModel::find(const AccessPath &Path) {
  Invocation::Operand Found;
  if (Path.Argument == AccessPath::Result)
    Found.Is = Result;
  else if (Path.Argument == AccessPath::Object)
    Found = Call.Object;
  else if (size_t(Path.Argument) < Call.Arguments.size())
    Found = Call.Arguments[Path.Argument];
  for (int64_t Offset : Path.Loads)
    Found.Is = Heap.loadPointer(displaced(Found.Is, Offset));
  return Found;
}

const Term *SummaryModel::instantiate(const Formula &Described) {
  return cuda_tidy::instantiate(
      Described, Eng.Numbers, [&](const CallerValue &Wanted, IntType Type) {
        Value Given = find(Wanted.Path).Is;
        if (Wanted.Offset)
          Given = Heap.load(displaced(Given, *Wanted.Offset),
                            (Type.Bits + 7) / 8, Store::Integer);
        return Eng.Numbers.cast(Eng.Math.termOf(Given), Type);
      });
}

/// The callee may do more than its summary says.
void SummaryModel::forget(const Summary &Callee) {
  // An allocator does not keep the address of the pointer that it fills.
  Invocation Rest = Call;
  for (const Effect &Each : Callee.Effects)
    if (size_t Position = Each.Of.Argument; Each.Is == Effect::Stores &&
                                            Each.Of.Loads.empty() &&
                                            Position < Call.Arguments.size()) {
      QualType Slot = Call.typeAt(Position)->getPointeeType();
      if (Call.argument(Position).region() && !Slot.isNull() &&
          Slot->isPointerType())
        Rest.Arguments[Position].Is = {};
    }
  invalidate(Eng, Rest);
  Heap.forgetExposed();
  // Host code may wait for the device, or choose another one. A kernel cannot.
  if (!Eng.frame().OnDevice) {
    Eng.Queues.passUnseenCode();
    Heap.Now.Device = Eng.Numbers.symbol(Origin::Unseen);
  }
}

/// Takes a branch inside the callee. Returns false if it cannot be taken.
bool SummaryModel::enter(const Term *Guard) {
  const Frame &Caller = Eng.frame();
  return !Guard ||
         Eng.Flow.assume(Heap.Now, {nullptr, BranchCondition::Choice, Guard,
                                    new (Eng.TU.Log.Storage) Frame{
                                        Call.Callee, &Caller, Call.At,
                                        Caller.OnDevice, Caller.Depth + 1}});
}

void SummaryModel::apply(const Effect &Does, const Instance &Here) {
  auto Allocate = [&] {
    Object &Fresh = Eng.Births.allocate(Call.At, Does.In, Does.From, Here.Size,
                                        Contents::Opaque);
    // The callee may have kept a pointer to it.
    Fresh.IsKept = true;
    return pointerTo(Fresh);
  };
  Value Pointer = Here.Subject.Is;
  switch (Does.Is) {
  case Effect::Reads:
  case Effect::Writes:
    // A null argument may be what the callee tests for.
    if (Pointer.Is != Value::Null && (!Here.Size || Here.Size->Known != 0))
      Eng.Events.touch(Call, Here.Subject, Does.By, Does.Is == Effect::Reads,
                       Does.Is == Effect::Writes, Here.Size);
    break;
  case Effect::Releases:
  case Effect::MayRelease:
    if (Here.Guard && !Here.Guard->Known)
      Pointer.IfSet = Eng.Numbers.both(Pointer.IfSet, Here.Guard);
    Eng.Lives.release(
        {Eng.site(Call.At), Here.Subject.Expr, Pointer, Does.From, nullptr, {}},
        Does.Is == Effect::Releases);
    break;
  case Effect::Pins:
    Eng.Placement.pin(Pointer);
    break;
  case Effect::Stores:
    Eng.Typed.store(displaced(Pointer, Does.Offset), Eng.AST.VoidPtrTy,
                    Allocate());
    break;
  case Effect::Returns:
    Result = Allocate();
    break;
  }
}

Value SummaryModel::run(const Summary &Callee) {
  // The values are found first, as the call may overwrite their holders.
  llvm::SmallVector<Instance, 4> Instances;
  for (const Effect &Each : Callee.Effects)
    Instances.push_back(
        {find(Each.Of), instantiate(Each.Guard), instantiate(Each.Size)});
  const Term *Precondition = instantiate(Callee.Precondition);
  if (Call.Object.Is.space() == Space::Device && Callee.Effects.empty() &&
      !Eng.frame().OnDevice)
    Eng.Events.touch(Call, Call.Object, Agent::Host, /*Reads=*/true,
                     /*Writes=*/false);
  forget(Callee);
  Eng.Events.barrier(Call.At, Barrier::Unknown);

  for (auto [Does, Here] : llvm::zip(Callee.Effects, Instances)) {
    llvm::SaveAndRestore Path(Heap.Now.Path);
    llvm::SaveAndRestore Assumed(Heap.Now.Assumed);
    if (enter(Here.Guard) &&
        enter(Does.HasHiddenGuard ? Eng.Numbers.symbol(Origin::Derived, Bool)
                                  : nullptr))
      apply(Does, Here);
  }
  if (Precondition && !Eng.Flow.require(Precondition))
    Eng.IsPathOver = true;
  return Result;
}

} // namespace

Value callSummarized(Engine &Eng, const Invocation &Call,
                     const Summary &Callee) {
  return SummaryModel(Eng, Call).run(Callee);
}

} // namespace cuda_tidy
