#include "checks/engine/StreamModel.h"
#include "checks/engine/HandleState.h"
#include "checks/syntax/Evaluation.h"

using namespace clang;

namespace cuda_tidy {

using api::Action;
using api::Role;

/// The values of cudaStreamNonBlocking and cudaStreamCaptureModeRelaxed.
constexpr int64_t NonBlocking = 1, Relaxed = 2;

bool StreamModel::queuesWork() const {
  switch (Entry.Does) {
  case Action::Allocate:
  case Action::Release:
    return Logged.operand(Role::Stream);
  case Action::Copy:
  case Action::Fill:
  case Action::Compute:
  case Action::Enqueue:
  case Action::CallHost:
  case Action::LaunchGraph:
    return !Entry.IsDeferred;
  default:
    return false;
  }
}

Invocation::Operand StreamModel::stream() const {
  if (const ApiCall::Operand *Given = Logged.operand(Role::Stream))
    return {Given->Expr, Given->Is};
  if (Entry.Does == Action::Enqueue && !Call.Arguments.empty())
    return Call.Arguments.back();
  if (Entry.Does != Action::Compute)
    return {nullptr, valueOfForm(Value::Null)};
  // A library's handle holds its stream.
  Value Handle =
      value(Logged.operand(Role::Generator) ? Role::Generator : Role::Handle);
  return {nullptr, Handle.region() ? Eng.Heap.loadPointer(Handle) : Value()};
}

Lane StreamModel::lane() {
  if (Entry.JoinsAllStreams)
    return {};
  // Libraries are built with the legacy stream as their default.
  if (Stream.Is.Is == Value::Null &&
      (Entry.Does == Action::Compute || Entry.Name.starts_with("cublas")))
    return {Lane::Legacy, false, true};
  if (queuesWork() || Logged.operand(Role::Stream))
    return Eng.Queues.streamOf(Stream.Is);
  return Logged.operand(Role::Event) ? Eng.Queues.eventOf(value(Role::Event))
                                     : Lane{Lane::Host};
}

StreamModel::StreamModel(Engine &Eng, const Invocation &Call, ApiCall &Logged,
                         const Term *Status)
    : Eng(Eng), Call(Call), Logged(Logged), Entry(*Logged.Entry),
      Status(Status) {
  Logged.Queued = &Made;
  Made.Entry = &Entry;
  if (!isa_and_present<CXXDefaultArgExpr>(Stream.Expr))
    Made.StreamArgument = Stream.Expr;
  for (const ApiCall::Operand &Each : Logged.Operands)
    if (llvm::is_contained(
            {Role::Event, Role::Handle, Role::Generator, Role::Descriptor},
            Each.Role))
      Eng.Queues.requireAlive(Made, Each.Is);
  if (queuesWork() ||
      (Entry.Does == Action::Release && Waits == api::Wait::Nothing))
    Eng.Queues.start(Made, Call.Arguments);
  wait();
}

void StreamModel::wait() {
  // A query shows that the work is done only to a program that looks.
  if (Entry.IsQuery &&
      isDiscarded({Eng.AST, Eng.TU.PP, Eng.TU.Index, Eng.TU.Declared},
                  *Logged.Expr))
    return;
  if (Waits == api::Wait::Everything)
    queued().waitForAll();
  else if (Waits != api::Wait::Nothing && Made.IsCaptured != true)
    queued().wait(Made.Stream);
}

Value StreamModel::create(std::optional<bool> Blocks) {
  if (std::optional<Value> Numbered = createNumberedHandle(Eng, Logged))
    return *Numbered;
  Value Handle = Eng.Names.create(Logged, Blocks), Slot = value(Role::Slot);
  if (!Slot.isUnset())
    Eng.Heap.storePointer(Slot, Handle);
  Eng.TU.Presumed.record(Slot.Names, Value());
  return Handle;
}

void StreamModel::beginCapture() {
  std::optional<int64_t> Mode = value(Role::Flags).known();
  queued().beginCapture(*new (Eng.TU.Log.Storage) Capture{
      Logged.At, Made.Stream, Mode && Mode != Relaxed});
}

void StreamModel::endCapture() {
  Made.Unordered =
      llvm::ArrayRef<const Operation *>(queued().endCapture(Made.Stream))
          .copy(Eng.TU.Log.Storage);
  Value Graph = create();
  if (!Made.During)
    return;
  Streams::Operations Work;
  for (const Operation *Each : llvm::reverse(Eng.Entries.Operations)) {
    if (Each->At.Order <= Made.During->Began.Order)
      break;
    if (Each->IsQueued && Each->IsCaptured == true)
      Work.push_back(Each);
  }
  // A graph with unseen work may signal the host, or record events.
  if (Eng.Heap.Now.LastUnseenCall < Made.During->Began.Order &&
      llvm::none_of(
          Work,
          [](const Operation *Each) {
            return Each->Entry && Each->Entry->Does == Action::CallHost;
          }))
    Eng.Names.setGraph(Graph, Work);
}

void StreamModel::launchGraph() {
  std::optional<llvm::ArrayRef<const Operation *>> Work =
      Eng.Names.graphOf(value(Role::Handle));
  if (!Work) {
    Eng.Heap.forgetExposed();
    Eng.Queues.passUnseenCode();
    return Eng.Lives.reviveInputs();
  }
  Made.Replayed = *Work;
  for (const Operation *Each : *Work) {
    Made.SignalsTo = std::max(Made.SignalsTo, Each->SignalsTo);
    for (const Region *Memory : Each->Touches) {
      // The graph allocates and releases such memory on each launch.
      if (Memory->Origin.Order > Each->During->Began.Order ||
          llvm::any_of(*Work, [&](const Operation *Other) {
            return Other->Pooled == Memory;
          })) {
        Eng.Lives.reviveInputs();
        continue;
      }
      Eng.Queues.touch(*Memory);
      Eng.Queues.requireAlive(Made, pointerTo(*Memory));
    }
  }
}

void StreamModel::finish() {
  Lane Event = Eng.Queues.eventOf(value(Role::Event));
  switch (Entry.Does) {
  case Action::Allocate:
  case Action::Release:
    Made.Pooled =
        Logged.Allocated ? Logged.Allocated : value(Role::Released).region();
    if (Eng.Queues.Running != &Made)
      Made.Pooled = nullptr;
    if (Made.Pooled)
      Eng.Queues.touch(*Made.Pooled);
    break;
  case Action::CreateStream: {
    std::optional<int64_t> Flags =
        Logged.operand(Role::Flags) ? value(Role::Flags).known() : 0;
    create(Flags ? std::optional(!(*Flags & NonBlocking)) : std::nullopt);
    break;
  }
  case Action::CreateHandle:
  case Action::CreateGenerator:
    // A texture goes on using the memory that its description names.
    for (const Invocation::Operand &Given : llvm::drop_begin(Call.Arguments))
      Eng.Heap.Escape.exposeHeld(Given.Is, 0);
    Created = create();
    break;
  case Action::DestroyHandle:
    Eng.Names.destroy(Logged, value(Role::Handle), Status);
    break;
  case Action::SetStream:
    if (value(Role::Handle).region())
      Eng.Heap.storePointer(value(Role::Handle), Stream.Is);
    break;
  case Action::RecordEvent:
    queued().mark(Made.Stream, Event);
    break;
  case Action::WaitForEvent:
    queued().waitForEvent(Made.Stream, Event);
    break;
  case Action::CallHost:
    queued().mark(Made.Stream, {Lane::Signal});
    invalidate(Eng, Call.argument(2), QualType());
    Eng.Heap.forgetExposed();
    Eng.Entries.BlindSpots.push_back(Logged.At.Order);
    break;
  case Action::BeginCapture:
    beginCapture();
    break;
  case Action::EndCapture:
    endCapture();
    break;
  case Action::Instantiate:
    if (Value Ready = create();
        auto Work = Eng.Names.graphOf(value(Role::Handle)))
      Eng.Names.setGraph(Ready, *Work);
    break;
  case Action::LaunchGraph:
    launchGraph();
    break;
  default:
    break;
  }
  if (Eng.Queues.Running == &Made)
    Eng.Queues.finish(Made.IsQueued &&
                      (Waits == api::Wait::Nothing || Made.IsCaptured == true));
}

} // namespace cuda_tidy
