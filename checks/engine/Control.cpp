// Walks a CFG: branches, the meeting of paths, and loops.
#include "checks/engine/Engine.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr unsigned MaxRounds = 5;

/// Whether the block only returns, perhaps with a message.
bool givesUp(const CFGBlock &Block) {
  bool Returns = false;
  for (const CFGElement &Element : Block) {
    std::optional<CFGStmt> Step = Element.getAs<CFGStmt>();
    if (!Step)
      continue;
    const Stmt &Node = *Step->getStmt();
    Returns |= isa<ReturnStmt>(Node);
    std::optional<api::Call> Known = api::match(Node);
    if (isa<CallExpr>(Node) &&
        (!Known || !Known->argument(api::Role::PrintFormat)))
      return false;
  }
  return Returns;
}

/// `if (n == 0) return;` and `if (!p) return;` reject bad input. They do not
/// choose between two ways of doing the work.
bool isGuard(const Expr &Test, const CFGBlock &Other) {
  const Expr *Subject = Test.IgnoreParenImpCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Subject))
    Subject = Not->getSubExpr()->IgnoreParenImpCasts();
  const auto *Comparison = dyn_cast<BinaryOperator>(Subject);
  QualType Type =
      (Comparison ? Comparison->getLHS()->IgnoreParenImpCasts() : Subject)
          ->getType();
  return (Type->isPointerType() ||
          (Comparison && !Type->isBooleanType() && !Type->isEnumeralType())) &&
         givesUp(Other);
}

const Turn *lastSwitch(const Turn *Path) {
  return Path ? Path->LastSwitch : nullptr;
}

} // namespace

bool Engine::runBody() {
  Activation &Here = *Active;
  const Turn *OnEntry = Heap.Now.Path;
  Here.Waiting[0].push_back({0, std::move(Heap.Now)});
  runBlocks(Here.Graph.outline());
  if (Here.In->Depth == 0)
    runHandlers();
  Heap.Now = Here.Returned.value_or(State());
  Heap.Now.Path = OnEntry;
  IsPathOver = !Here.Returned;
  return !IsPathOver;
}

/// An exception can come from anywhere, so a handler starts knowing nothing.
void Engine::runHandlers() {
  Activation &Here = *Active;
  if (Here.Graph.handlers().empty())
    return;
  Here.Waiting.clear();
  for (unsigned Dispatch : Here.Graph.handlers()) {
    Heap.Now = State();
    Heap.forgetExposed();
    Here.Waiting[Dispatch].push_back({Dispatch, Heap.Now});
  }
  runBlocks(llvm::to_vector(
      llvm::make_filter_range(Here.Graph.outline(), [&](unsigned Block) {
        return !Here.Visited.contains(Block) && !Here.Graph.isExit(Block);
      })));
}

void Engine::runBlocks(llvm::ArrayRef<unsigned> Blocks) {
  for (unsigned Block : Blocks) {
    if (!gather(Block))
      continue;
    if (const FlowGraph::Loop *Loop = Active->Graph.loopHeadedBy(Block))
      runLoop(*Loop);
    else
      runBlock(Block);
  }
}

/// Returns whether some path goes round again, and then leaves it in Heap.Now.
bool Engine::runRound(const FlowGraph::Loop &Loop) {
  ++LoopDepth;
  runBlock(Loop.Members.front());
  runBlocks(llvm::ArrayRef(Loop.Members).drop_front());
  --LoopDepth;
  return gather(Loop.Members.front());
}

/// The first round is exact. The second has unknown counters and stands for all
/// the rest; it is repeated with less knowledge until nothing changes.
void Engine::runLoop(const FlowGraph::Loop &Loop) {
  auto IsLocal = [First = Heap.objects().size(),
                  Start = TU.Clock](const Region &Each) {
    return Each.Id >= First ||
           (Each.Is == Region::Variable && Each.Origin.Order > Start);
  };
  State Before = Heap.Now;
  if (!runRound(Loop))
    return;

  // A counted loop is there to be run: forget the path that skips it.
  const CFGBlock *After = nullptr;
  if (Loop.CountedBy)
    After = *Active->Graph.block(*Loop.CountedBy).succ_rbegin();
  if (After)
    llvm::erase_if(Active->Waiting[Active->Graph.position(*After)],
                   [&](const Activation::Arrival &Skipping) {
                     return Skipping.From == *Loop.CountedBy;
                   });

  Heap.widen(Before);
  unsigned FirstEpoch = Before.Epoch;
  for (unsigned Round = 2; Round <= MaxRounds; ++Round) {
    Before = Heap.Now;
    std::array Logged{Entries.Accesses.size(), Entries.Calls.size(),
                      Entries.Releases.size(), Entries.Launches.size()};
    if (!runRound(Loop))
      return;
    bool ForgetsLater =
        Before.Epoch == FirstEpoch && Heap.Now.Epoch != FirstEpoch;
    if (Round == MaxRounds ||
        (!ForgetsLater && !Heap.differsFrom(Before, IsLocal)))
      return;
    // The round began with more knowledge than holds in all that it stood for.
    Entries.Accesses.resize(Logged[0]);
    Entries.Calls.resize(Logged[1]);
    Entries.Releases.resize(Logged[2]);
    Entries.Launches.resize(Logged[3]);
    Heap.join(Before);
  }
}

/// Joins the paths that wait at a block into Heap.Now, if there are any.
bool Engine::gather(unsigned Block) {
  auto Entry = Active->Waiting.extract(Block);
  if (!Entry || Entry.mapped().empty() || Steps > budget::Run)
    return false;
  auto &Arrivals = Entry.mapped();
  llvm::SmallVector<const Turn *, 4> Paths;
  for (const auto &Each : Arrivals)
    Paths.push_back(Each.With.Path);
  // Neighbours differ least, so joining in pairs keeps the work near linear.
  for (size_t Gap = 1; Gap < Arrivals.size(); Gap *= 2) {
    for (size_t At = 0; At + Gap < Arrivals.size(); At += 2 * Gap) {
      Heap.Now = std::move(Arrivals[At].With);
      Heap.join(Arrivals[At + Gap].With);
      Arrivals[At].With = std::move(Heap.Now);
    }
  }
  Heap.Now = std::move(Arrivals.front().With);
  if (Paths.size() > 1 && !Active->Graph.isExit(Block))
    keepOpenSwitch(Block, Paths);
  return true;
}

/// In `if (a || b)` two paths meet while a third has gone elsewhere. A switch
/// is behind us only when all of its paths have met.
void Engine::keepOpenSwitch(unsigned Block,
                            llvm::ArrayRef<const Turn *> Paths) {

  const Turn *Settled = lastSwitch(Heap.Now.Path);
  auto Passed = [&](const Turn *Path, auto Visit) {
    for (const Turn *Each = lastSwitch(Path);
         Each && (!Settled || Each->Length > Settled->Length);
         Each = lastSwitch(Each->Before))
      Visit(*Each);
  };
  llvm::SmallDenseSet<unsigned, 8> Met;
  for (const Turn *Path : Paths)
    Passed(Path, [&](const Turn &Each) { Met.insert(Each.Fork); });
  if (Met.empty())
    return;
  unsigned Open = ~0U;
  for (const auto &[Target, Others] : Active->Waiting)
    if (Target > Block && !Active->Graph.isExit(Target))
      for (const auto &Other : Others)
        Passed(Other.With.Path, [&](const Turn &Each) {
          if (Met.contains(Each.Fork))
            Open = std::min(Open, Each.Fork);
        });
  if (Open != ~0U)
    turn(Heap.Now, {nullptr, nullptr, false, Open, /*IsSwitch=*/true});
}

void Engine::runBlock(unsigned At) {
  const CFGBlock &Block = Active->Graph.block(At);
  if (!Active->Graph.handlers().empty())
    Active->Visited.insert(At);
  if (Active->Graph.isExit(At)) {
    Active->Returned = Heap.Now;
    return;
  }
  IsPathOver = false;
  ++Steps;
  for (const CFGElement &Element : Block) {
    runElement(Element);
    if (++Steps > budget::Run || IsPathOver)
      return;
  }
  if (!FlowGraph::isDeadEnd(Block))
    leave(At);
}

void Engine::runElement(const CFGElement &Element) {
  if (std::optional<CFGStmt> Step = Element.getAs<CFGStmt>())
    execute(*Step->getStmt());
  else if (auto Member = Element.getAs<CFGInitializer>())
    initializeMember(*Member->getInitializer());
  else if (auto Destructor = Element.getAs<CFGImplicitDtor>())
    runDestructor(*Destructor);
}

void Engine::send(unsigned From, const CFGBlock *To, State With) {
  if (To)
    Active->Waiting[Active->Graph.position(*To)].push_back(
        {From, std::move(With)});
}

void Engine::turn(State &Path, Turn Taken) {
  auto *Added = new (TU.Log.Storage) Turn(Taken);
  Added->Before = Path.Path;
  Added->FrameDepth = frame().Depth;
  Added->Length = Path.Path ? Path.Path->Length + 1 : 0;
  Added->LastSwitch = Taken.IsSwitch ? Added : lastSwitch(Path.Path);
  Path.Path = Added;
}

void Engine::leave(unsigned At) {
  const CFGBlock &Block = Active->Graph.block(At);
  const Stmt *Terminator = Block.getTerminatorStmt();
  if (const auto *Switch = dyn_cast_or_null<SwitchStmt>(Terminator))
    return leaveSwitch(At, *Switch);
  const Expr *Test = nullptr;
  if (Block.succ_size() == 2 && Block.getTerminator().isStmtBranch() &&
      Block.getTerminatorCondition())
    Test = Block.getLastCondition();
  if (!Test) {
    for (const CFGBlock *Next : Block.succs())
      send(At, Next, Heap.Now);
    return;
  }

  const Term &Condition = *conditionOf(Test);
  std::optional<bool> Decided = Heap.Now.Assumed.truth(Condition);
  unsigned Fork = Forks++;
  for (bool Taken : {true, false}) {
    const CFGBlock *Next = Block.succ_begin()[!Taken];
    const CFGBlock *Other = Block.succ_begin()[Taken];
    // Where Clang has pruned one edge, the other is taken whatever we think.
    if (!Next || (Other && Decided == !Taken))
      continue;
    State Path = Heap.Now;
    if (!Decided)
      Path.Assumed.assume(Condition, Taken);
    if (!Decided && Other && !FlowGraph::isDeadEnd(*Other))
      turn(Path, {nullptr, &Condition, Taken, Fork,
                  isSwitch(Condition) && !isGuard(*Test, *Other)});
    send(At, Next, std::move(Path));
  }
}

void Engine::leaveSwitch(unsigned At, const SwitchStmt &Switch) {
  const CFGBlock &Block = Active->Graph.block(At);
  const Term *Subject = termOf(valueOf(Switch.getCond()));
  unsigned Fork = Forks++;
  // The last successor is the default, or the end of the statement.
  State Rest = Heap.Now;
  for (const CFGBlock *Next : llvm::drop_end(Block.succs())) {
    const auto *Case =
        Next ? dyn_cast_or_null<CaseStmt>(Next->getLabel()) : nullptr;
    if (!Case)
      continue;
    Expr::EvalResult Label;
    const Term *Matches = Numbers.symbol();
    if (!Case->getRHS() && !Case->getLHS()->isValueDependent() &&
        Case->getLHS()->EvaluateAsInt(Label, AST))
      Matches = Numbers.binary(BO_EQ, Subject,
                               Numbers.constant(lowBits(Label.Val.getInt())));
    std::optional<bool> Decided = Rest.Assumed.truth(*Matches);
    if (Decided == true)
      return send(At, Next, std::move(Rest));
    if (Decided == false)
      continue;
    State Path = Rest;
    Path.Assumed.assume(*Matches, true);
    turn(Path, {nullptr, Matches, true, Fork, !Subject->Varies});
    send(At, Next, std::move(Path));
    Rest.Assumed.assume(*Matches, false);
    turn(Rest, {nullptr, Matches, false, Fork, !Subject->Varies});
  }
  send(At, *Block.succ_rbegin(), std::move(Rest));
}

} // namespace cuda_tidy
