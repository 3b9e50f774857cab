#include "checks/edit/Landing.h"
#include "checks/edit/Callbacks.h"
#include "checks/edit/Directives.h"
#include "checks/edit/Timeline.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Uses.h"
#include <set>

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr StringRef WaitForDevice = "cudaDeviceSynchronize()";

/// Whether the function could give a variable of the expression a new value.
bool mayBeReassigned(const Unit &Code, const Expr &Name,
                     const FunctionDecl &In) {
  return anyNode(&Name, [&](const Stmt &Part) {
    const ValueDecl *Named = entityOf(Part);
    return Named && llvm::any_of(Code.Index.uses(Named), [&](const Expr *Use) {
             const Stmt *User = writtenParent(Code, *Use);
             const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
             const auto *Call =
                 dyn_cast_or_null<CallExpr>(Code.Index.parent(Use));
             return Code.Index.function(Use) == &In &&
                    (Call || (Binary && Binary->isAssignmentOp() &&
                              Binary->getLHS() == Use));
           });
  });
}

/// The call that waits for the work: for its stream if At can name that.
std::string waitFor(const Unit &Code, const Timeline &Events,
                    const Timeline::Work &Queued, const Site &At) {
  if (!Queued.StreamArgument || Queued.IsCaptured ||
      Events.changesStreams(Queued.At, At) ||
      restrictsVariables(Code, *At.Stmt))
    return WaitForDevice.str();
  Site Stream = spelled(Code, beside(Queued.At, Queued.StreamArgument), At.In);
  const Expr &Name = *expression(Stream).IgnoreParenImpCasts();
  bool IsPlain = !anyNode(&Name, [](const Stmt &Part) {
    return !isa<DeclRefExpr, MemberExpr, CXXThisExpr, ImplicitCastExpr>(Part);
  });
  std::optional<std::string> Text = sourceText(Code, Name.getSourceRange());
  return Stream.In == At.In && IsPlain && Text &&
                 meansSameAt(Code, Name, *At.Stmt) &&
                 !mayBeReassigned(Code, Name, *At.In->Function)
             ? "cudaStreamSynchronize(" + *Text + ")"
             : WaitForDevice.str();
}

std::string oneWaitFor(const std::set<std::string> &Waits) {
  if (Waits.size() > 1)
    return WaitForDevice.str();
  return Waits.empty() ? "" : *Waits.begin();
}

/// The members and globals whose memory some function uses in a stream that may
/// have no order with the default stream.
struct UsedApart : llvm::DenseSet<const Decl *> {
  explicit UsedApart(const Unit &Code) {
    for (const Run &Each : Code.Log.Runs)
      for (const Timeline::Work &Queued : timelineOf(Code, Each).work())
        for (const Region *Memory : Queued.Touches)
          if (Queued.IsApart && Memory && Memory->Decl &&
              !Memory->Decl->getParentFunctionOrMethod())
            insert(Memory->Decl->getCanonicalDecl());
  }
};

/// Whether code that no run covers may call the function.
bool hasUnseenCallers(const Unit &Code, const FunctionDecl &Function) {
  return !Function.isMain() && !allUsesInView(Code, Function);
}

class Surveyor {
public:
  Surveyor(const Unit &Code, const Stmt &Statement)
      : Code(Code), Statement(Statement),
        Function(Code.Index.function(&Statement)) {}

  Landing survey() {
    Found.AllowsCalls = !Function || !isHostCallback(Code, *Function);
    for (const Run *Each : runsThrough(Code, Statement)) {
      if (const Timeline &Events = timelineOf(Code, *Each); !Events.isPlain())
        surveyRun(*Each, Events);
      if (!Code.Index.derived<UsedApart>(Code).empty() &&
          hasUnseenCallers(Code, *Each->Function))
        surveyCallers(*Each);
    }
    Found.WaitBefore = oneWaitFor(Waits);
    // That waits for the current device only.
    Found.CanFollowWork &= !SpansDevices || Found.WaitBefore != WaitForDevice;
    return Found;
  }

private:
  /// The statement, at the time of the event, if the event happens during it.
  Site during(const Site &Event) const {
    for (Site At = Event; At && At.In; At = {At.In->Call, At.In->Caller})
      if (declaresSameEntity(At.In->Function, Function) &&
          contains(Code, Statement, *At.Stmt))
        return {&Statement, At.In, Event.Order, Event.Path};
    return {};
  }

  template <class Event>
  void surveyTimes(const std::vector<Event> &Logged, const Timeline &Events) {
    for (const Event &Each : Logged)
      if (Site At = Each.At.In->OnDevice ? Site() : during(Each.At))
        Found.AllowsBlocking &=
            !Events.isCapturing(At) && !Events.isAwaitedByKernel(At);
  }

  void surveyRun(const Run &In, const Timeline &Events) {
    surveyTimes(In.Accesses, Events);
    surveyTimes(In.Calls, Events);
    surveyTimes(In.Launches, Events);
    surveyTimes(In.Releases, Events);
    for (const Access &Use : In.Accesses) {
      Space Holds = Use.Pointer.space();
      if (Use.Launch || (Holds != Space::Device && Holds != Space::Symbol))
        continue;
      if (Site At = during(Use.At))
        surveyBuffer(Events, *Use.Pointer.Target, At);
    }
  }

  /// A caller may have started any work on a member or a global.
  void surveyCallers(const Run &In) {
    for (const Access &Use : In.Accesses) {
      const Region *Memory = Use.Pointer.Target;
      if (Use.Launch || !Memory || !Memory->Decl ||
          Memory->Is == Region::Allocation ||
          (Memory->In != Space::Device && Memory->In != Space::Symbol) ||
          !Code.Index.derived<UsedApart>(Code).contains(
              Memory->Decl->getCanonicalDecl()) ||
          !during(Use.At))
        continue;
      Found.NeedsWaitAfter = true;
      if (llvm::none_of(In.Calls, [&](const ApiCall &Call) {
            return Call.At.Order < Use.At.Order &&
                   Call.Entry->Name.ends_with("Synchronize");
          }))
        Waits.insert(WaitForDevice.str());
    }
  }

  void surveyBuffer(const Timeline &Events, const Region &Memory,
                    const Site &At) {
    for (const Timeline::Work *Queued : Events.unfinished(Memory, At)) {
      bool IsElsewhere = !Events.isSameDevice(Queued->At, At);
      SpansDevices |= IsElsewhere;
      if (IsElsewhere || Queued->IsApart)
        Waits.insert(waitFor(Code, Events, *Queued, At));
    }
    Found.NeedsWaitAfter |= Events.isUsedApartAfter(Memory, At);
    if (Memory.Is == Region::Allocation && Memory.Origin)
      Found.IsOnBuffersDevice &= Events.isSameDevice(Memory.Origin, At);
    // The other threads of a team start on device 0.
    const ApiCall *Choice = Events.choiceOfDevice(At);
    if (Choice && Choice->value(api::Role::Value).known() != 0 &&
        !directivesAround(Code, Statement).empty() &&
        directivesAround(Code, *Choice->Expr).empty())
      Found.CanFollowWork = false;
  }

  const Unit &Code;
  const Stmt &Statement;
  const FunctionDecl *Function;
  Landing Found;
  std::set<std::string> Waits;
  bool SpansDevices = false;
};

struct Landings : llvm::DenseMap<const Stmt *, Landing> {};

} // namespace

Landing landingAt(const Unit &Code, const Stmt &Statement) {
  auto [Known, IsNew] = Code.Index.derived<Landings>().try_emplace(&Statement);
  if (IsNew)
    Known->second = Surveyor(Code, Statement).survey();
  return Known->second;
}

std::string waitForUsers(const Unit &Code, const Run &In, const Site &At,
                         const Region &Memory) {
  const Timeline &Events = timelineOf(Code, In);
  std::set<std::string> Waits;
  for (const Timeline::Work *Queued : Events.unfinished(Memory, At))
    Waits.insert(waitFor(Code, Events, *Queued, At));
  return oneWaitFor(Waits);
}

} // namespace cuda_tidy
