#include "checks/edit/Timeline.h"
#include "checks/queries/Nearby.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/CountedLoop.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Action;
using api::Role;

bool isDefault(const Value &Stream) {
  return Stream.Is == Value::Null || Stream.Is == Value::Number;
}

bool isSameStream(const Value &One, const Value &Other) {
  return isDefault(One) ? isDefault(Other)
                        : One.region() && One.region() == Other.region();
}

Value streamOf(const ApiCall &Call) {
  if (Call.operand(Role::Stream))
    return Call.value(Role::Stream);
  Value Default;
  Default.Is = Value::Null;
  return Default;
}

const Expr *ifWritten(const Expr *Argument) {
  return Argument && !Argument->isDefaultArgument() ? Argument : nullptr;
}

/// Which streams may have no order with the default stream.
class StreamKinds {
public:
  explicit StreamKinds(const Unit &Code)
      : Code(Code), IsPerThread(Code.PP.isMacroDefined(
                        "CUDA_API_PER_THREAD_DEFAULT_STREAM")) {
    MayAnyBeApart = IsPerThread || !Code.Index.isWholeProgram();
    for (const Run &Each : Code.Log.Runs)
      for (const ApiCall &Call : Each.Calls)
        MayAnyBeApart |= Call.Entry->Does == Action::CreateStream &&
                         mayBeNonBlocking(*Call.Expr);
  }

  bool mayBeApart(const Value &Stream) const {
    const Region *Handle = Stream.region();
    if (Handle && Handle->Is == Region::Handle && Handle->Origin)
      return IsPerThread || mayBeNonBlocking(*Handle->Origin.Stmt);
    return !isDefault(Stream) && MayAnyBeApart;
  }

private:
  bool mayBeNonBlocking(const Stmt &Creation) const {
    std::optional<api::Call> Call = api::match(Creation);
    const Expr *Flags = Call ? Call->argument(Role::Flags) : nullptr;
    return !Call || (Flags && constantValue(Code.AST, *Flags) != 0);
  }

  const Unit &Code;
  bool IsPerThread, MayAnyBeApart;
};

/// Whether a thread reads again and again to see what another agent writes.
bool polls(const Unit &Code, const Access &Use) {
  const auto *Place = dyn_cast<Expr>(Use.At.Stmt);
  if (!Use.Reads || !Place || Use.Pointer.Index)
    return false;
  const auto *Call = dyn_cast_or_null<CallExpr>(Use.Call);
  if (!Place->getType().isVolatileQualified() &&
      !(Call && api::isAtomic(*Call) && !isDiscarded(Code, *Call)))
    return false;
  const Stmt *Loop = enclosingLoop(Code, *Place);
  return Loop && !asCountedLoop(Code, *Loop);
}

bool waitsForDevice(const ApiCall &Call) {
  // Other calls only may wait for everything.
  return Call.Entry->Waits == api::Wait::Everything &&
         Call.Entry->Name.ends_with("Synchronize");
}

/// Whether no path comes to Later without passing Earlier.
bool leadsTo(const Site &Earlier, const Site &Later) {
  return llvm::none_of(
      branches(Earlier.Path, commonTail(Earlier.Path, Later.Path)),
      std::mem_fn(&BranchCondition::isBranch));
}

bool touches(const Timeline::Work &Queued, const Region &Memory) {
  return Queued.Touches.contains(&Memory) ||
         (Queued.IsUnseen && Memory.In == Space::Symbol);
}

bool holds(ArrayRef<std::pair<unsigned, unsigned>> Ranges, const Site &At) {
  return llvm::any_of(Ranges, [&](const auto &Range) {
    return Range.first < At.Order && At.Order < Range.second;
  });
}

struct Timelines : std::map<const Run *, Timeline> {};

} // namespace

Timeline::Timeline(const Unit &Code, const Run &In) : In(In) {
  addLaunches(Code);
  addCalls();
  llvm::sort(Queue, [](const Work &A, const Work &B) {
    return A.At.Order < B.At.Order;
  });
  const auto &Kinds = Code.Index.derived<StreamKinds>(Code);
  for (Work &Each : Queue) {
    Each.IsCaptured = isCapturing(Each.At);
    // A graph can be launched in any stream.
    Each.IsApart = Kinds.mayBeApart(Each.IsCaptured ? Value() : Each.Stream);
    IsPlain &= !Each.IsApart;
  }
  IsPlain &= Captures.empty() && Polls.empty() && DeviceChoices.empty();
}

void Timeline::addLaunches(const Unit &Code) {
  llvm::DenseMap<unsigned, size_t> Positions;
  for (const Launch &Started : In.Launches) {
    const Expr *Stream = nullptr;
    if (const auto *Brackets = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt))
      Stream = Brackets->getConfig()->getNumArgs() > 3
                   ? Brackets->getConfig()->getArg(3)
                   : nullptr;
    else if (std::optional<api::Call> Call = api::match(*Started.At.Stmt))
      Stream = Call->argument(Role::Stream);
    Positions[Started.At.Order] = Queue.size();
    Work &Added =
        Queue.emplace_back(Work{Started.At, Started.Stream, ifWritten(Stream)});
    Added.IsUnseen = !Started.Kernel || !Started.Kernel->hasBody();
    for (const Value &Argument : Started.Arguments)
      Added.Touches.insert(Argument.Target);
  }
  for (const Access &Use : In.Accesses) {
    if (!Use.Launch)
      continue;
    if (auto Found = Positions.find(Use.Launch.Order); Found != Positions.end())
      Queue[Found->second].Touches.insert(Use.Pointer.Target);
    if (!Use.Pointer.Target || !polls(Code, Use))
      continue;
    for (const Access &Release :
         since(In.accessesTo(Use.Pointer.Target), Use.At))
      if (Release.Writes && !Release.Launch) {
        Polls.emplace_back(Use.Launch.Order,
                           Release.At.Order +
                               (Release.Pointer.space() == Space::Device ||
                                Release.Pointer.space() == Space::Symbol));
        break;
      }
  }
}

void Timeline::addCalls() {
  bool SetsLibraryStream = false;
  for (const ApiCall &Call : In.Calls) {
    Action Does = Call.Entry->Does;
    SetsLibraryStream |= Call.Entry->Name.ends_with("SetStream");
    if (Does == Action::SetDevice)
      DeviceChoices.push_back(&Call);
    else if (Does == Action::BeginCapture)
      Captures.emplace_back(Call.At.Order, UINT_MAX);
    else if (Does == Action::EndCapture && !Captures.empty())
      Captures.back().second = Call.At.Order;
    bool IsInStream = Call.Entry->IsAsynchronous ||
                      (Does == Action::Allocate && Call.operand(Role::Stream));
    if (!IsInStream || Does == Action::Launch)
      continue;
    Work &Added = Queue.emplace_back(Work{
        Call.At,
        Does == Action::Compute && SetsLibraryStream ? Value() : streamOf(Call),
        ifWritten(Call.argument(Role::Stream))});
    Added.Touches.insert(Call.Allocated);
    for (const ApiCall::Operand &Each : Call.Operands)
      Added.Touches.insert(Each.Is.Target);
  }
}

bool Timeline::isCapturing(const Site &At) const { return holds(Captures, At); }

bool Timeline::isAwaitedByKernel(const Site &At) const {
  return holds(Polls, At);
}

bool Timeline::changesStreams(const Site &From, const Site &To) const {
  for (const ApiCall &Call : since(In.Calls, From)) {
    if (Call.At.Order > To.Order)
      break;
    if (Call.Entry->Does == Action::CreateStream ||
        Call.Entry->Name.ends_with("StreamDestroy"))
      return true;
  }
  return false;
}

const ApiCall *Timeline::choiceOfDevice(const Site &At) const {
  auto Next = llvm::partition_point(DeviceChoices, [&](const ApiCall *Call) {
    return Call->At.Order < At.Order;
  });
  return Next == DeviceChoices.begin() ? nullptr : *std::prev(Next);
}

bool Timeline::isSameDevice(const Site &One, const Site &Other) const {
  const ApiCall *A = choiceOfDevice(One), *B = choiceOfDevice(Other);
  auto Number = [](const ApiCall *Choice) {
    return Choice ? Choice->value(Role::Value).known() : 0;
  };
  return A == B || (Number(A) && Number(A) == Number(B)) ||
         (A && B && A->value(Role::Value).Amount &&
          A->value(Role::Value).Amount == B->value(Role::Value).Amount);
}

bool Timeline::hasFinished(const Work &Queued, const Site &At) const {
  if (Queued.IsCaptured)
    return false;
  const Region *Recorded = nullptr;
  for (const ApiCall &Call : since(In.Calls, Queued.At)) {
    if (Call.At.Order >= At.Order)
      break;
    if (!leadsTo(Call.At, At) && !leadsTo(Call.At, Queued.At))
      continue;
    bool IsOnDevice = isSameDevice(Call.At, Queued.At);
    bool IsInStream = isSameStream(Queued.Stream, streamOf(Call)) &&
                      (IsOnDevice || !isDefault(Queued.Stream));
    if (Call.Entry->Does == Action::RecordEvent && IsInStream)
      Recorded = Call.value(Role::Event).region();
    if ((waitsForDevice(Call) && IsOnDevice) ||
        (Call.Entry->Waits == api::Wait::Stream && IsInStream) ||
        (Call.Entry->Waits == api::Wait::Event && Recorded &&
         Recorded == Call.value(Role::Event).region()))
      return true;
  }
  return false;
}

SmallVector<const Timeline::Work *> Timeline::unfinished(const Region &Memory,
                                                         const Site &At) const {
  SmallVector<const Work *> Last;
  for (const Work &Each : llvm::reverse(Queue))
    if (Each.At.Order < At.Order && touches(Each, Memory) &&
        llvm::none_of(
            Last,
            [&](const Work *Later) {
              return isSameStream(Later->Stream, Each.Stream) &&
                     Later->IsCaptured == Each.IsCaptured &&
                     isSameDevice(Later->At, Each.At) && leadsTo(Later->At, At);
            }))
      Last.push_back(&Each);
  llvm::erase_if(Last,
                 [&](const Work *Each) { return hasFinished(*Each, At); });
  return Last;
}

bool Timeline::isUsedApartAfter(const Region &Memory, const Site &At) const {
  return llvm::any_of(Queue, [&](const Work &Each) {
    return Each.IsApart && touches(Each, Memory) &&
           (Each.IsCaptured ||
            (Each.At.Order > At.Order &&
             llvm::none_of(since(In.Calls, At), [&](const ApiCall &Call) {
               return Call.At.Order < Each.At.Order && waitsForDevice(Call) &&
                      leadsTo(Call.At, Each.At);
             })));
  });
}

const Timeline &timelineOf(const Unit &Code, const Run &In) {
  return Code.Index.derived<Timelines>()
      .try_emplace(&In, Code, In)
      .first->second;
}

} // namespace cuda_tidy
