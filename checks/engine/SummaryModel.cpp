// Calls of the user's functions that are not followed.
#include "checks/engine/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {
namespace {

class SummaryModel {
public:
  SummaryModel(Engine &Eng, const Invocation &Call, const Summary &Callee)
      : Eng(Eng), Heap(Eng.Heap), Call(Call), Callee(Callee),
        Result(Eng.Typed.conjureFor(Call.expr(), originOfResult(Eng, Call))) {}

  Value run();

private:
  /// An effect in the caller's values.
  struct Instance {
    Invocation::Operand Subject;
    const Term *Guard, *Size;
    Value Stored;
  };
  Invocation::Operand find(const AccessPath &Path);
  const Term *instantiate(const Formula &Described);
  Value allocate(const Effect &Does);
  Value valueOf(const Effect &Does);
  void forget();
  bool enter(const Term *Guard);
  void touch(const Effect &Does, const Instance &Here);
  void use(const Effect &Does, const Instance &Here);
  void change(const Effect &Does, const Instance &Here);

  Engine &Eng;
  Store &Heap;
  const Invocation &Call;
  const Summary &Callee;
  Value Result;
  llvm::SmallVector<Value, 4> New;
  /// Many effects share a guard, which is worked out once.
  llvm::SmallDenseMap<llvm::ArrayRef<int64_t>, const Term *> Instantiated;
  struct Branch {
    bool IsOpen;
    PathCondition Path;
    Ranges Assumed;
  };
  llvm::SmallDenseMap<const Term *, Branch> Branches;
};

Invocation::Operand SummaryModel::find(const AccessPath &Path) {
  Invocation::Operand Found;
  if (Path.Argument == AccessPath::Result)
    Found.Is = Result;
  else if (Path.Argument == AccessPath::Object)
    Found = Call.Object;
  else if (size_t(Path.Argument) < Call.Arguments.size())
    Found = Call.Arguments[Path.Argument];
  else if (size_t At = Path.Argument - AccessPath::FirstNew; At < New.size())
    Found.Is = New[At];
  else if (At = Path.Argument - AccessPath::FirstGlobal;
           At < Callee.Globals.size())
    Found.Is = Eng.Typed.globalNamed(Callee.Globals[At]);
  for (int64_t Offset : Path.Loads)
    Found.Is = Heap.loadPointer(displaced(Found.Is, Offset));
  return Found;
}

const Term *SummaryModel::instantiate(const Formula &Described) {
  if (Described.empty())
    return nullptr;
  const Term *&Known = Instantiated[Described];
  if (Known)
    return Known;
  return Known = cuda_tidy::instantiate(
             Described, Eng.Numbers,
             [&](const CallerValue &Wanted, IntType Type) {
               Value Given = find(Wanted.Path).Is;
               if (Wanted.Offset)
                 Given = Heap.load(displaced(Given, *Wanted.Offset),
                                   (Type.Bits + 7) / 8, Store::Integer);
               const Term *Number = Eng.Math.termOf(Given);
               return Number->isFloating() ? nullptr
                                           : Eng.Numbers.cast(Number, Type);
             });
}

Value SummaryModel::allocate(const Effect &Does) {
  Object &Fresh = Eng.Births.allocate(Call.At, Does.In, Does.From,
                                      instantiate(Does.Size), Contents::Opaque);
  // The callee may have kept a pointer to it.
  Fresh.IsKept = true;
  return pointerTo(Fresh);
}

Value SummaryModel::valueOf(const Effect &Does) {
  const Term *Amount = instantiate(Does.Amount);
  if (Does.Holds == Effect::Null)
    return valueOfForm(Value::Null);
  if (Does.Holds == Effect::Number && Amount)
    return number(Amount);
  if (Does.Holds != Effect::Pointer)
    return {};
  Value Start = find(Does.To).Is;
  // The callee's file knows what every assignment to that member gives it.
  if (const Region *Target = Start.region();
      Target && Target->Is == Region::Input && Target->In == Space::Unknown &&
      Does.In != Space::Unknown) {
    Region Example{Region::Allocation, Does.In, Does.From};
    Example.Origin = Eng.site(Call.At);
    objectOf(*Target).presumeLike(Example);
  }
  if (Amount && Amount->Known == 0)
    return Start;
  return Eng.Math.advance(
      Start, number(Amount ? Amount : Eng.Numbers.symbol(Origin::Derived)), 1);
}

/// What the callee may do beyond its effects.
void SummaryModel::forget() {
  if (Callee.IsComplete) {
    for (const Invocation::Operand &Given : Call.Arguments) {
      if (Given.Is.Target)
        objectOf(*Given.Is.Target).IsKept = true;
      Eng.TU.Presumed.record(Given.Is.AddressOf ? Given.Is.Names : nullptr,
                             Value());
    }
  } else {
    // An allocator does not keep the address of the pointer that it fills.
    Invocation Rest = Call;
    for (const Effect &Each : Callee.Effects)
      if (size_t Position = Each.Of.Argument;
          Each.Is == Effect::Stores && Each.Of.Loads.empty() &&
          Position < Call.Arguments.size()) {
        QualType Slot = Call.typeAt(Position)->getPointeeType();
        if (Call.argument(Position).region() && !Slot.isNull() &&
            Slot->isPointerType())
          Rest.Arguments[Position].Is = {};
      }
    invalidate(Eng, Rest);
  }
  if (Callee.ChangesExposed)
    Heap.forgetExposed();
  if (Eng.frame().OnDevice)
    return;
  // Host code may wait for the device, or choose another one. A kernel cannot.
  if (Callee.Queues == Summary::MayWait) {
    Eng.Queues.passUnseenCode();
    Heap.Now.Device = Eng.Numbers.symbol(Origin::Unseen);
  } else {
    Eng.Entries.BlindSpots.push_back(Eng.TU.Clock);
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

void SummaryModel::touch(const Effect &Does, const Instance &Here) {
  // A null argument may be what the callee tests for.
  if (Here.Subject.Is.isUnset() &&
      (Callee.IsComplete || Here.Subject.Is.Is == Value::Null))
    return;
  if (Here.Size && Here.Size->Known == 0)
    return;
  // Beyond the first read, the order of the callee's accesses is not told.
  if (!Does.ComesFirst)
    Heap.Escape.markEscaped(Here.Subject.Is);
  size_t Logged = Eng.Entries.Accesses.size();
  Eng.Events.touch(Call, Here.Subject, Does.By, Does.Is == Effect::Reads,
                   Does.Is == Effect::Writes, Here.Size);
  for (Access &Made : llvm::drop_begin(Eng.Entries.Accesses, Logged)) {
    Made.SummedUp = Does.IsAtStart ? Access::FromStart : Access::Somewhere;
    Made.ElementSize = Does.Stride;
  }
  Heap.Escape.markEscaped(Here.Subject.Is);
}

void SummaryModel::use(const Effect &Does, const Instance &Here) {
  llvm::SaveAndRestore Path(Heap.Now.Path);
  llvm::SaveAndRestore Assumed(Heap.Now.Assumed);
  const Term *Hidden =
      Does.HasHiddenGuard ? Eng.Numbers.symbol(Origin::Derived, Bool) : nullptr;
  auto [Known, IsNew] = Branches.try_emplace(Here.Guard);
  Branch &Taken = Known->second;
  if (IsNew)
    Taken = {enter(Here.Guard), Heap.Now.Path, Heap.Now.Assumed};
  Heap.Now.Path = Taken.Path;
  Heap.Now.Assumed = Taken.Assumed;
  if (!Taken.IsOpen || !enter(Hidden))
    return;
  Value Pointer = Here.Subject.Is;
  if (Does.Is == Effect::Pins)
    return Eng.Placement.pin(Pointer);
  if (Does.Is <= Effect::Writes)
    return touch(Does, Here);
  if (const Term *Guard = Eng.Numbers.both(Here.Guard, Hidden);
      Guard && !Guard->Known)
    Pointer.IfSet = Eng.Numbers.both(Pointer.IfSet, Guard);
  if (Pointer.Is != Value::Uninitialized)
    Eng.Lives.release(
        {Eng.site(Call.At), Here.Subject.Expr, Pointer, Does.From, nullptr, {}},
        Does.Is == Effect::Releases);
}

void SummaryModel::change(const Effect &Does, const Instance &Here) {
  Value Place = displaced(Here.Subject.Is, Does.Offset);
  if (Does.Offset || !Does.Of.Loads.empty())
    Place.Names = nullptr;
  if (Does.Is == Effect::Overwrites) {
    if (Does.Stride)
      Place = Eng.Math.advance(Place, number(Eng.Numbers.symbol(Origin::Data)),
                               Does.Stride);
    Heap.Escape.exposeHeld(Place, Does.Width);
    return Heap.overwrite(Place, Does.Width);
  }
  bool IsResult = Does.Is == Effect::Returns;
  bool IsAddress = Does.Holds != Effect::Number;
  Value Stored = Here.Stored;
  const Term *Guard = Here.Guard;
  if (Does.HasHiddenGuard || (!Guard && !Does.Guard.empty()))
    Guard = Eng.Numbers.both(Guard, Eng.Numbers.symbol(Origin::Derived, Bool));
  std::optional<bool> Holds = Guard ? Heap.Now.Assumed.truth(*Guard) : true;
  if (Holds == false)
    return;
  if (!Holds)
    Stored = Heap.choose(
        Guard, Stored,
        IsResult ? Result
                 : Heap.load(Place, Does.Width,
                             IsAddress ? Store::Address : Store::Integer));
  bool IsVague = Stored.Is == Value::Unknown && !Stored.Depends;
  if (IsResult)
    Result = IsVague
                 ? Eng.Typed.conjureFor(Call.expr(), originOfResult(Eng, Call))
                 : Stored;
  else if (IsVague || (!IsAddress && Place.Index))
    Heap.overwrite(Place, Does.Width);
  else if (IsAddress)
    Eng.Typed.store(Place, Eng.AST.VoidPtrTy, Stored);
  else
    Heap.store(Place, Does.Width, Stored);
}

Value SummaryModel::run() {
  // The values are found first, as the call may overwrite their holders.
  llvm::SmallVector<Instance, 4> Instances;
  for (const Effect &Each : Callee.Effects) {
    if (Each.Is == Effect::Allocates)
      New.push_back(allocate(Each));
    Instances.push_back({find(Each.Of), instantiate(Each.Guard),
                         instantiate(Each.Size), valueOf(Each)});
  }
  const Term *Precondition = instantiate(Callee.Precondition);
  Invocation::Operand Stream =
      Callee.Queues == Summary::InStream
          ? find(Callee.Stream)
          : Invocation::Operand{nullptr, number(Eng.Numbers.constant(1))};
  if (Call.Object.Is.space() == Space::Device && Callee.Effects.empty() &&
      !Eng.frame().OnDevice)
    Eng.Events.touch(Call, Call.Object, Agent::Host, /*Reads=*/true,
                     /*Writes=*/false);
  auto ForEach = [&](Effect::Form First, Effect::Form Last, auto Apply) {
    for (auto [Does, Here] : llvm::zip(Callee.Effects, Instances))
      if (Does.Is >= First && Does.Is <= Last)
        Apply(Does, Here);
  };
  ForEach(Effect::Exposes, Effect::ExposesHeld,
          [&](const Effect &Does, const Instance &Here) {
            if (Does.Is == Effect::Exposes)
              Heap.Escape.expose(Here.Subject.Is);
            else
              Heap.Escape.exposeHeld(Here.Subject.Is, 0);
          });
  forget();
  Eng.Events.barrier(Call.At, Barrier::Unknown);

  bool IsQueued =
      Callee.Queues >= Summary::InDefaultStream && !Eng.frame().OnDevice;
  if (IsQueued)
    Eng.Queues.start(
        Eng.site(Call.At),
        {Callee.Stream.Loads.empty() ? Stream.Expr : nullptr, Stream.Is},
        Call.Arguments);
  ForEach(Effect::Reads, Effect::Pins,
          [&](const Effect &Does, const Instance &Here) { use(Does, Here); });
  if (IsQueued)
    Eng.Queues.finish();
  ForEach(
      Effect::Overwrites, Effect::Returns,
      [&](const Effect &Does, const Instance &Here) { change(Does, Here); });
  if (Precondition && !Eng.Flow.require(Precondition))
    Eng.IsPathOver = true;
  return Result;
}

} // namespace

Value callSummarized(Engine &Eng, const Invocation &Call,
                     const Summary &Callee) {
  return SummaryModel(Eng, Call, Callee).run();
}

} // namespace cuda_tidy
