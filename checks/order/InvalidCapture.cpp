#include "checks/order/Conflicts.h"
#include "checks/order/StreamNames.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Action;

struct Refusal {
  std::string Why;
  StringRef Advice;
  /// It is work that the captured stream could take.
  bool IsStray = false;
};

bool does(const Operation &Call, Action Wanted) {
  return Call.Entry && Call.Entry->Does == Wanted;
}

bool has(const Run &In, Action Wanted, unsigned From, unsigned Until) {
  return llvm::any_of(In.Operations, [&](const Operation *Each) {
    return does(*Each, Wanted) && Each->At.Order > From &&
           Each->At.Order < Until;
  });
}

std::optional<Refusal> refusalOf(const Run &In, const Operation &Call) {
  const Capture &During = *Call.During;
  const api::Function *Entry = Call.Entry;
  bool OnlyWaits =
      does(Call, Action::None) && Entry->Waits != api::Wait::Nothing;
  if (does(Call, Action::EndCapture) && !Call.Unordered.empty())
    return Refusal{
        "a stream that has joined the capture is never joined back",
        "record an event in that stream, and make this one wait for it"};
  if (OnlyWaits && Call.IsCaptured == true)
    return Refusal{"it waits for work that is being captured, not run",
                   "wait after the graph is launched"};
  if (Entry && Entry->IsUnsafeInCapture && During.IsStrict &&
      !has(In, Action::RelaxCapture, 0, Call.At.Order))
    return Refusal{"it is not allowed while a stream is being captured",
                   "call it before or after the capture, or use "
                   "cudaMallocAsync and cudaFreeAsync in the captured stream"};
  // The rest concerns only the device of the capture.
  if (has(In, Action::SetDevice, During.Began.Order, Call.At.Order))
    return std::nullopt;
  if (OnlyWaits && Entry->JoinsAllStreams)
    return Refusal{"it waits for all streams, and one is being captured",
                   "wait after the graph is launched"};
  if (Call.Stream.Is == Lane::Legacy && During.Origin.Blocks == true &&
      (Call.IsQueued || OnlyWaits))
    return Refusal{"it uses the default stream, which would wait for a stream "
                   "that is being captured",
                   "use the captured stream, or move it out of the capture",
                   Call.IsQueued};
  return std::nullopt;
}

/// Whether the capture is seen to last until the call: code out of sight may
/// have ended it.
bool lastsUntil(const Run &In, const Operation &Call) {
  return llvm::any_of(In.Operations,
                      [&](const Operation *Each) {
                        return Each->During == Call.During &&
                               does(*Each, Action::EndCapture) &&
                               Each->At.Order >= Call.At.Order;
                      }) ||
         llvm::none_of(In.BlindSpots, [&](unsigned At) {
           return At > Call.During->Began.Order && At < Call.At.Order;
         });
}

/// Intent: a call under a condition that cannot be read may be lazy set-up,
/// which a run before the capture has done.
bool happensInCapture(const Unit &Code, const Run &In, const Operation &Call) {
  const Site &Began = Call.During->Began;
  return happens(Code, In, Call.At, {}) &&
         happens(Code, In, Began, {}, choicesOnWayTo(Code, Call.At, Began));
}

std::optional<Fix> passCapturedStream(const Unit &Code, const Run &In,
                                      const Operation &Stray) {
  auto Begin = llvm::find_if(In.Operations, [&](const Operation *Each) {
    return Each->At.Order == Stray.During->Began.Order;
  });
  Editor Edit(Code);
  // The host counts on the result of a blocking copy, and a graph would read
  // pageable memory at each launch.
  bool StaysOnDevice = llvm::none_of(Stray.Operands, [](const Value &Each) {
    return Each.Target && Each.space() != Space::Device &&
           Each.space() != Space::Symbol;
  });
  if (Stray.StreamArgument ||
      !(omitsStream(Stray) || (StaysOnDevice && (does(Stray, Action::Fill) ||
                                                 does(Stray, Action::Copy)))))
    return std::nullopt;
  passStream(Edit, Stray, Edit.need(streamAt(Code, In, **Begin, Stray.At)));
  return Edit.finish(FixKind::PassCapturedStream);
}

Warning report(const Unit &Code, const Run &In, const Operation &Call,
               const Refusal &Refused) {
  const Site &Began = Call.During->Began;
  Warning Found{Call.At.Stmt->getSourceRange(),
                describe(Call) +
                    " fails, and the capture with it: " + Refused.Why,
                {{Began.Stmt->getBeginLoc(), "the capture begins here"}}};
  if (const Frame *Both = commonFrame(Began, Call.At); Both != Call.At.In)
    Found.Notes.push_back(
        {seenFrom(Both, Call.At).Stmt->getBeginLoc(), "reached from here"});
  if (does(Call, Action::EndCapture))
    Found.Notes.push_back({Call.Unordered.front()->At.Stmt->getBeginLoc(),
                           "nothing waits for this work"});
  if (Refused.IsStray)
    Found.Repair = passCapturedStream(Code, In, Call);
  Found.Advice = Refused.Advice;
  return Found;
}

} // namespace

void checkInvalidCapture(const Unit &Code, Warnings &Found) {
  for (const Run &In : Code.Log.Runs) {
    if (In.IsDamaged)
      continue;
    // The first refusal ends a capture, and the release of a workspace goes
    // with its allocation.
    llvm::SmallPtrSet<const Capture *, 2> Failed;
    for (const Operation *Call : In.Operations) {
      if (does(*Call, Action::BeginCapture) &&
          Call->Stream.Is == Lane::Legacy && happens(Code, In, Call->At, {}))
        Found.push_back(
            {Call->At.Stmt->getSourceRange(),
             describe(*Call) + " fails: the default stream cannot be captured",
             {},
             std::nullopt,
             "create a stream, and capture that"});
      if (!Call->During || Call->During->Origin.Is == Lane::Legacy ||
          Failed.contains(Call->During))
        continue;
      if (std::optional<Refusal> Refused = refusalOf(In, *Call);
          Refused && lastsUntil(In, *Call) &&
          happensInCapture(Code, In, *Call)) {
        Failed.insert(Call->During);
        Found.push_back(report(Code, In, *Call, *Refused));
      }
    }
  }
}

} // namespace cuda_tidy
