#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

// Choices within choices beyond this depth are not looked into.
constexpr unsigned MaxChoiceDepth = 3;

/// The limit of the index of an access to one element of an array.
static const Term *boundOf(const Value &Pointer, const Ranges &Assumed) {
  const Term *Index = Pointer.Index;
  if (!Index || !Index->is(BO_Mul) || Index->Right->Known != Pointer.Stride)
    return nullptr;
  return Assumed.bound(*Index->Left);
}

/// Whether it leads to memory that no other region of the run stands for.
static bool isTraced(const Value &Pointer) {
  const Region *Target = Pointer.region();
  return Target && (Target->Is != Region::Input || objectOf(*Target).Argument ||
                    objectOf(*Target).Parent);
}

bool Recorder::isOfInterest(const Stmt &At, const Access &Made) const {
  const Region *Target = Made.Pointer.Target;
  if (!Target)
    return true;
  bool IsHostRead = Made.By == Agent::Host && !Made.Writes;
  bool IsLocal =
      Target->Is == Region::Variable || Target->Is == Region::Temporary;
  return !objectOf(*Target).IsDeviceLocal && Target->Is != Region::Code &&
         !(IsHostRead && Target->Is == Region::Temporary &&
           Target->In == Space::Unknown) &&
         !(IsHostRead && IsLocal && Target->In == Space::Pageable &&
           isa<DeclRefExpr>(At) && !Made.Call);
}

/// A pointer whose space depends on a condition gives one event for each side.
void Recorder::touchEither(const Stmt *At, const Access &Made, unsigned Depth) {
  const Term *Condition = Made.Pointer.Depends->Condition;
  std::optional<bool> Decided = Heap.Now.Assumed.truth(*Condition);
  for (bool Holds : {true, false}) {
    if (Decided == !Holds)
      continue;
    Access Side = Made;
    Side.Pointer = chosen(Numbers, Made.Pointer, Holds);
    if (!Decided)
      Side.Guard = Numbers.both(
          Made.Guard, Holds ? Condition : Numbers.negation(Condition));
    if (Side.Pointer.Target)
      touch(At, Side);
    else if (Side.Pointer.Depends && Depth < MaxChoiceDepth)
      touchEither(At, Side, Depth + 1);
  }
}

void Recorder::touch(const Stmt *At, Access Made) {
  const Value &Pointer = Made.Pointer;
  if (Made.Writes && (Made.By != Agent::Host || frame().OnDevice) &&
      !isTraced(Pointer))
    Entries.BlindSpots.push_back(TU.Clock);
  if (Pointer.Is == Value::Unknown && Pointer.Depends)
    return touchEither(At, Made, 1);
  if (Pointer.Is == Value::Unknown || Pointer.Is == Value::Number)
    return;
  if (frame().OnDevice)
    Made.By = Agent::Device;
  const Region *Target = Pointer.region();
  bool IsInLocalArray = Target && objectOf(*Target).IsDeviceLocal &&
                        Target->Is == Region::Variable &&
                        Target->Decl->getType()->isConstantArrayType() &&
                        (Pointer.Index || Pointer.Offset);
  if (!IsInLocalArray && !isOfInterest(*At, Made))
    return;

  Made.At = Eng.site(At);
  Made.Bound = boundOf(Pointer, Heap.Now.Assumed);
  Made.Launch = Eng.Kernels.Running;
  Made.Threads = Eng.Kernels.Threads;
  if (IsInLocalArray)
    return Entries.LocalAccesses.push_back(Made);
  if (Target) {
    Made.AfterRelease = Eng.Lives.releaseOf(*Target);
    Eng.Queues.place(Made);
  }
  Made.Pointer = Spaces::snapshot(Pointer);
  Entries.Accesses.push_back(Made);
}

void Recorder::touch(const Invocation &Call, const Invocation::Operand &Pointer,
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

void Recorder::barrier(const Stmt *At, Barrier::Scope Among) {
  if (!frame().OnDevice)
    return;
  Entries.Barriers.push_back({Eng.site(At), Among, Eng.Kernels.Threads});
  // Code that may hold a barrier may as well write.
  if (Among == Barrier::Unknown)
    Entries.BlindSpots.push_back(TU.Clock);
}

void Recorder::product(const Stmt *At, const Term *Result) {
  if (Result && Result->is(BO_Mul) && Result->Type.Bits == Int32.Bits &&
      !Result->Type.range().contains(
          computeUnbounded(BO_Mul, Result->Left->Range, Result->Right->Range)))
    Entries.Products.push_back({Eng.site(At), Result});
}

} // namespace cuda_tidy
