// Logs accesses and releases.
#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

/// Whether the condition only asks if a pointer to the region is null.
static bool testsForNull(const Term *Condition, const Region *About) {
  while (Condition && Condition->Is == Term::Binary &&
         Condition->Operator == BO_EQ && Condition->Right->Known == 0)
    Condition = Condition->Left;
  return Condition && About && Condition == objectOf(*About).Address;
}

bool Engine::hangsOnSwitch(const Region *About, bool EvenInRoot) const {
  if (Active->IsOffloaded)
    return true;
  for (const Turn *Path = Heap.Now.Path; Path && Path->LastSwitch;
       Path = Path->LastSwitch->Before) {
    if (Path->LastSwitch->FrameDepth == 0 && !EvenInRoot)
      return false;
    if (!testsForNull(Path->LastSwitch->Condition, About))
      return true;
  }
  return false;
}

bool Engine::isInDoubt(const Region *About) const {
  // The root sees the allocation and its own switches together, unless the
  // allocation was made in another function.
  return hangsOnSwitch(About, About && objectOf(*About).IsPresumed);
}

/// The limit of the index of an access to one element of an array.
static const Term *boundOf(const Value &Pointer, const Assumptions &Assumed) {
  const Term *Index = Pointer.Index;
  if (!Index || Index->Is != Term::Binary || Index->Operator != BO_Mul ||
      Index->Right->Known != Pointer.Stride)
    return nullptr;
  return Assumed.bound(*Index->Left);
}

std::optional<Released> Engine::releaseOf(const Region &Target) const {
  const Released *Gone = Heap.Now.Releases.get(Target.Id);
  if (!Gone || (Gone->Status && Heap.Now.Assumed.truth(*Gone->Status) == true))
    return std::nullopt;
  return *Gone;
}

void Engine::touch(const Stmt *At, Access Made) {
  const Value &Pointer = Made.Pointer;
  const Region *Target = Pointer.Target;
  if (Pointer.Is == Value::Unknown || Pointer.Is == Value::Number)
    return;
  if (frame().OnDevice)
    Made.By = Agent::Device;
  if (Target) {
    bool IsLocal =
        Target->Is == Region::Variable || Target->Is == Region::Temporary;
    if (objectOf(*Target).IsDeviceLocal || Target->Is == Region::Code ||
        (Target->Is == Region::Temporary && Target->In == Space::Unknown &&
         Made.By == Agent::Host && !Made.Writes) ||
        (IsLocal && Target->In == Space::Pageable && !Made.Writes &&
         isa<DeclRefExpr>(At) && Made.By == Agent::Host && !Made.Call))
      return;
  }
  if (Pointer.region() && Target->Is == Region::Input &&
      !hangsOnSwitch(Target, /*EvenInRoot=*/true))
    for (Effect::Form Is : {Effect::Reads, Effect::Writes})
      if (Is == Effect::Reads ? Made.Reads : Made.Writes)
        noteEffect(*Target, {Is, 0, {}, 0, Made.By});
  if (isInDoubt(Target))
    return Heap.markEscaped(Made.Writes ? Pointer : Value());
  if (frame().root().OnDevice)
    return;

  Made.At = site(At);
  Made.Bound = boundOf(Pointer, Heap.Now.Assumed);
  Made.Launch = Launching;
  if (Pointer.region()) {
    Made.AfterRelease = releaseOf(*Target);
    bool IsShared = Target->In == Space::Managed || Target->In == Space::Pinned;
    const auto *Place = dyn_cast<Expr>(At);
    bool Polls = Place && Place->getType().isVolatileQualified();
    if (IsShared && Made.By == Agent::Host && !Polls && !Made.AfterRelease) {
      Made.Races = Heap.Now.Queued.race(Made);
    } else if (IsShared && Made.By != Agent::Host && Queueing) {
      Streams::Work Queued = *Queueing;
      Queued.Shown.Writes = Made.Writes;
      Queued.Pointer = Pointer;
      Queued.Bytes = Made.Bytes;
      Queued.Bound = Made.Bound;
      if (Launching)
        KernelWork.push_back(Queued);
      else
        Heap.Now.Queued.add(Queued);
    }
  }
  Entries.Accesses.push_back(Made);
}

void Engine::touch(const Invocation &Call, const Invocation::Operand &Pointer,
                   Agent By, bool Reads, bool Writes, const Term *Bytes,
                   const api::Function *Entry) {
  Access Made;
  Made.Pointer = Pointer.Is;
  Made.By = By;
  Made.Reads = Reads;
  Made.Writes = Writes;
  Made.Bytes = Bytes;
  Made.Call = Call.expr();
  Made.Entry = Entry;
  bool IsSpelled = Pointer.Expr && !isa<CXXDefaultArgExpr>(Pointer.Expr);
  touch(IsSpelled ? Pointer.Expr : Call.At, Made);
}

void Engine::markReleased(const Region &Gone, Released How) {
  objectOf(Gone).IsKept = true;
  if (Gone.From == Family::Unknown)
    ReleasedInputs.push_back(&Gone);
  // A checking macro may repeat a failed release, which then fails again.
  if (!Heap.Now.Releases.get(Gone.Id))
    Heap.Now.Releases.set(Gone.Id, new (TU.Log.Storage) Released(How));
}

void Engine::reviveInputs() {
  for (const Region *Gone : ReleasedInputs)
    if (Heap.Now.Releases.get(Gone->Id))
      Heap.Now.Releases.set(Gone->Id, nullptr);
}

void Engine::release(Release Made, bool IsCertain, const Term *Status) {
  const Value &Pointer = Made.Pointer;
  if (frame().OnDevice || Pointer.Is == Value::Null)
    return;
  if (Pointer.Target)
    objectOf(*Pointer.Target).IsKept = true;
  if (const Region *Target = Pointer.region()) {
    Made.AfterRelease = releaseOf(*Target);
    bool IsStart = !Pointer.Offset && !Pointer.Index;
    if (IsStart && !hangsOnSwitch(Target, /*EvenInRoot=*/true))
      noteEffect(
          *Target,
          {Effect::MayRelease, 0, {}, 0, Agent::Host, Space::Unknown, Made.As});
    // The wrong call releases nothing.
    if (IsCertain && IsStart &&
        (Target->From == Made.As || Target->From == Family::Unknown))
      markReleased(*Target, {Made.At, /*ByReset=*/false, DyingCopy, Status});
  }
  if (!isInDoubt(Pointer.Target))
    Entries.Releases.push_back(Made);
}

void Engine::pin(const Value &Pointer) {
  TU.Pins = true;
  const Region *Target = Pointer.region();
  TU.PinsUnknown |= !Target || Target->Is == Region::Input;
  if (!Pointer.Target)
    return;
  noteEffect(*Pointer.Target, {Effect::Pins});
  if (Pointer.space() == Space::Pageable) {
    objectOf(*Pointer.Target).In = Space::Pinned;
    objectOf(*Pointer.Target).IsRegistered = true;
  }
}

} // namespace cuda_tidy
