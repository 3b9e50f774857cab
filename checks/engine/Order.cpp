#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// The values of cudaStreamLegacy and cudaStreamPerThread.
constexpr int64_t LegacyHandle = 1, PerThreadHandle = 2;

bool isSharedWithHost(const Value &Pointer) {
  return Pointer.space() == Space::Managed || Pointer.space() == Space::Pinned;
}

} // namespace

Lane Order::laneOf(const Value &Handle, bool IsEvent) {
  const Region *Target = Handle.region();
  if (!Target || Handle.IfSet)
    return {Lane::Unknown, IsEvent};
  const Object &Known = objectOf(*Target);
  if (Known.Is == Region::Handle)
    return {Lane::Created, IsEvent, Known.Blocks, Target,
            offsetOf(Numbers, Handle)};
  if (!Known.Argument && !Known.Parent)
    return {Lane::Unknown, IsEvent};
  // Callers that are out of view may pass a non-blocking stream, unless the
  // function has tested it. Those in view say what they pass, in their runs.
  bool IsFree =
      Known.Argument && !Known.Address && !TU.Index.isNamed(*Entries.Function);
  return {Lane::Given, IsEvent, IsFree ? std::optional(false) : std::nullopt,
          Target};
}

Lane Order::streamOf(const Value &Stream) {
  bool IsNull = Stream.Is == Value::Null || Stream.known() == 0;
  if (Stream.known() == PerThreadHandle ||
      (IsNull && TU.PP.isMacroDefined("CUDA_API_PER_THREAD_DEFAULT_STREAM")))
    return {Lane::PerThread, false, true};
  if (IsNull || Stream.known() == LegacyHandle)
    return {Lane::Legacy, false, true};
  return laneOf(Stream, /*IsEvent=*/false);
}

Lane Order::eventOf(const Value &Event) {
  return laneOf(Event, /*IsEvent=*/true);
}

void Order::requireAlive(Operation &User, const Value &Used) {
  const Region *Target = Used.region();
  if (!Target || User.DeadSince)
    return;
  if (std::optional<Released> Gone = Eng.Lives.releaseOf(*Target)) {
    // Of an array of handles only the first is followed, until unseen code may
    // have filled the array anew.
    if (objectOf(*Target).IsMany &&
        (Used.Offset || Used.Index ||
         (!Entries.BlindSpots.empty() &&
          Entries.BlindSpots.back() > Gone->At.Order)))
      return;
    User.Dead = Used;
    User.DeadSince = new (TU.Log.Storage) Released(*Gone);
  }
}

Operation &Order::log(const Site &At, const Lane &Used, const Value &Handle) {
  auto *Made = new (TU.Log.Storage) Operation{At};
  Made->Stream = Used;
  Made->OnDevice = Heap.Now.Device;
  Made->During = Heap.Now.Queued.capture();
  Made->IsCaptured = Heap.Now.Queued.isCaptured(Used);
  requireAlive(*Made, Handle);
  Entries.Operations.push_back(Made);
  return *Made;
}

void Order::start(Operation &Queued,
                  llvm::ArrayRef<Invocation::Operand> Operands) {
  llvm::SmallVector<Value, 8> Values;
  for (const Invocation::Operand &Each : Operands)
    if (!Each.Expr || Each.Expr != Queued.StreamArgument)
      Values.push_back(Each.Is);
  Queued.Operands = llvm::ArrayRef(Values).copy(TU.Log.Storage);
  Queued.IsQueued = Queued.Stream.Is != Lane::Host;
  Running = &Queued;
  Touched.clear();
  Unordered.clear();
  if (Queued.IsCaptured)
    Unordered =
        Heap.Now.Queued.unorderedWith(Queued.Stream, *Queued.IsCaptured);
  Heap.Now.Queued.enqueue(Queued.Stream);
}

Operation &Order::start(const Site &At, const Invocation::Operand &Stream,
                        llvm::ArrayRef<Invocation::Operand> Operands) {
  Operation &Queued = log(At, streamOf(Stream.Is), Stream.Is);
  if (!isa_and_present<CXXDefaultArgExpr>(Stream.Expr))
    Queued.StreamArgument = Stream.Expr;
  start(Queued, Operands);
  return Queued;
}

void Order::touch(const Region &Memory) {
  if (!llvm::is_contained(Touched, &Memory))
    Touched.push_back(&Memory);
}

void Order::finish(bool IsPending) {
  Operation &Done = *std::exchange(Running, nullptr);
  Done.Touches = llvm::ArrayRef(Touched).copy(TU.Log.Storage);
  llvm::erase_if(Unordered, [&](const Operation *Earlier) {
    return llvm::none_of(Touched, [&](const Region *Memory) {
      return Earlier->touches(Memory);
    });
  });
  Done.Unordered = llvm::ArrayRef(Unordered).copy(TU.Log.Storage);
  if (IsPending && Done.IsCaptured && (*Done.IsCaptured || !Touched.empty()))
    Heap.Now.Queued.add(Done);
}

void Order::place(Access &Made) {
  const Region &Memory = *Made.Pointer.Target;
  if (Active->IsOffloaded)
    return;
  if (Made.By != Agent::Host) {
    Made.Queued = Running;
    // The runtime is done with pageable memory when the call returns.
    if (Running && Made.Pointer.space() != Space::Pageable &&
        !(Memory.Is == Region::Variable &&
          Memory.Decl->hasAttr<CUDASharedAttr>()))
      touch(Memory);
    return;
  }
  if (!isSharedWithHost(Made.Pointer))
    return;
  Streams::Operations Pending =
      Heap.Now.Queued.unorderedWith({Lane::Host}, /*IsCaptured=*/false);
  llvm::erase_if(
      Pending, [&](const Operation *Each) { return !Each->touches(&Memory); });
  Made.Pending = llvm::ArrayRef(Pending).copy(TU.Log.Storage);
}

void Order::poll(const Value &Place) {
  HasPolled |= !frame().OnDevice;
  if (frame().OnDevice) {
    if (Running && isSharedWithHost(Place))
      Running->SignalsTo = Operation::System;
  } else if (isSharedWithHost(Place)) {
    Heap.Now.Queued.waitForAll();
  } else {
    Heap.Now.Queued.wait({Lane::Signal});
  }
}

void Order::passUnseenCode() {
  Heap.Now.Queued.passUnseenCode();
  Heap.Now.LastUnseenCall = ++TU.Clock;
  Entries.BlindSpots.push_back(TU.Clock);
}

} // namespace cuda_tidy
