#include "checks/engine/Engine.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr unsigned MaxRounds = 5;
/// More paths than this meet in pairs, which keeps the work near linear.
constexpr size_t MaxJoinedByDepth = 16;

using Arrival = Activation::Arrival;

/// Every call has such a test, and nothing else depends on its outcome.
bool testsOneStatus(const Term &Condition) {
  return Condition.From == Origin::Status && Condition.symbols().size() == 1;
}

/// Whether a test that the ranges decide still belongs on the path.
bool isWorthKeeping(const Term &Holds, PathCondition Path, bool OnDevice) {
  // What a guard admits matters also where no thread fails it.
  if (Holds.has(Origin::Thread))
    return true;
  // The ranges know that each counted loop was entered, and the path does not.
  // The sizes that are tried on a kernel must pass the test all the same.
  constexpr Origin Sizes = Origin::Parameter | Origin::Outside | Origin::Round |
                           Origin::Global | Origin::Stored | Origin::Device;
  return OnDevice && Holds.hasOnly(Sizes) && !Holds.Range.truth() &&
         llvm::none_of(branches(Path), [&](const BranchCondition &Each) {
           return Each.Condition == &Holds;
         });
}

} // namespace

bool Fixpoint::assume(State &Path, const BranchCondition &Added) {
  if (!Path.Assumed.assume(*Added.Condition))
    return false;
  if (!Added.Condition->Known &&
      (Added.isBranch() || !testsOneStatus(*Added.Condition)))
    Path.Path = Heap.Conditions.extend(Path.Path, Added);
  return true;
}

bool Fixpoint::require(const Term *Condition) {
  return assume(Heap.Now,
                {nullptr, BranchCondition::Assertion, Condition, &frame()});
}

bool Fixpoint::runBody() {
  Activation &Here = *Active;
  PathCondition OnEntry = Heap.Now.Path;
  Here.Waiting[0].push_back({0, Eng.Steps, std::move(Heap.Now)});
  runBlocks(Here.Graph.outline());
  if (Here.In->Depth == 0)
    runHandlers();
  Heap.Now = Here.Returned.value_or(State());
  Eng.IsPathOver = !Here.Returned;

  // The paths that have not returned have ended the program.
  PathCondition Tail = commonTail(Heap.Now.Path, OnEntry);
  auto Added =
      llvm::to_vector(llvm::make_pointer_range(branches(Heap.Now.Path, Tail)));
  if (llvm::any_of(Added, std::mem_fn(&BranchCondition::isBranch)) ||
      Tail != OnEntry) {
    Heap.Now.Path = OnEntry;
    for (PathCondition Each : llvm::reverse(Added))
      if (Each->Condition && Each->Is != BranchCondition::Implied)
        Heap.Now.Path = Heap.Conditions.extend(
            Heap.Now.Path, {nullptr, BranchCondition::Assertion,
                            Each->Condition, Each->In, Each->At});
  }
  return !Eng.IsPathOver;
}

/// An exception can come from anywhere, so a handler starts knowing nothing.
void Fixpoint::runHandlers() {
  Activation &Here = *Active;
  if (Here.Graph.handlers().empty())
    return;
  Here.Waiting.clear();
  for (unsigned Dispatch : Here.Graph.handlers()) {
    Heap.Now = State();
    Heap.forgetExposed();
    Here.Waiting[Dispatch].push_back({Dispatch, Eng.Steps, Heap.Now});
  }
  runBlocks(llvm::to_vector(
      llvm::make_filter_range(Here.Graph.outline(), [&](unsigned Block) {
        return !Here.Visited.contains(Block) && !Here.Graph.isExit(Block);
      })));
}

void Fixpoint::runBlocks(llvm::ArrayRef<unsigned> Blocks) {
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
bool Fixpoint::runRound(const FlowGraph::Loop &Loop) {
  ++Eng.LoopDepth;
  runBlock(Loop.Members.front());
  runBlocks(llvm::ArrayRef(Loop.Members).drop_front());
  --Eng.LoopDepth;
  return gather(Loop.Members.front());
}

/// The first round is exact, and a second pass stands for all the rest.
void Fixpoint::runLoop(const FlowGraph::Loop &Loop) {
  unsigned Started = Eng.Steps;
  PathCondition OnEntry = Heap.Now.Path;
  const FlowGraph &Graph = Active->Graph;
  auto IsDead = [&](const Region &Each) {
    return Each.Is == Region::Variable &&
           Graph.locals().isDeadAt(Graph.block(Loop.Members.front()),
                                   Each.Decl);
  };
  Widening Later(Heap, Numbers, TU.Clock, IsDead);
  if (!runRound(Loop))
    return;

  // A counted loop is there to be run: forget the path that skips it.
  const CFGBlock *After = nullptr;
  if (Loop.CountedBy)
    After = *Graph.block(*Loop.CountedBy).succ_rbegin();
  if (After)
    llvm::erase_if(
        Active->Waiting[Graph.position(*After)], [&](const Arrival &Skipping) {
          return Skipping.From == *Loop.CountedBy && Skipping.SentAt > Started;
        });
  runLaterRounds(Loop, Later);
  closeLoop(OnEntry, Started);
}

/// A pass is a trial. It is taken back, with its events, if it began with more
/// knowledge than holds in all the rounds that it stood for.
void Fixpoint::runLaterRounds(const FlowGraph::Loop &Loop, Widening &Later) {
  const Stmt *Test =
      Active->Graph.block(Loop.Members.front()).getTerminatorStmt();
  SourceLocation Place = Test ? Test->getBeginLoc() : SourceLocation();
  auto Learnt = TU.Learnt.find(Place);
  auto *Rounds = new (TU.Log.Storage) LaterRounds{
      Later.begin(Learnt == TU.Learnt.end() ? nullptr : &Learnt->second)};
  PathCondition Head = Heap.Conditions.extend(
      Heap.Now.Path,
      {nullptr, BranchCondition::Round, nullptr, &frame(), nullptr, Rounds});
  for (unsigned Pass = 2;; ++Pass) {
    Heap.Now.Path = Head;
    State Start = Heap.Now;
    unsigned Started = Eng.Steps;
    Run::Mark Logged = Entries.mark();
    if (!runRound(Loop)) {
      Rounds->Continues =
          llvm::ArrayRef(Numbers.constant(0)).copy(TU.Log.Storage);
      return;
    }
    llvm::SmallVector<const Term *> Continues;
    for (const BranchCondition &Each :
         branches(Heap.Now.Path, commonTail(Heap.Now.Path, Head)))
      if (Each.Condition)
        Continues.push_back(Each.Condition);
    Streams End = Heap.Now.Queued;
    if (Pass == MaxRounds || Later.settle(Start)) {
      Rounds->Continues = llvm::ArrayRef(Continues).copy(TU.Log.Storage);
      Rounds->KeepOrder = End.isUnchangedSince(Start.Queued);
      if (!Rounds->KeepOrder)
        for (Activation::Arrivals &Left :
             llvm::make_second_range(Active->Waiting))
          for (Arrival &Each : Left)
            if (Each.SentAt > Started)
              Each.With.Queued.outlast(Start.Queued, End);
      return;
    }
    if (Test && Eng.Steps - Started > budget::WrongGuess)
      Later.teach(TU.Learnt[Place]);
    Entries.rewind(Logged);
    for (Activation::Arrivals &Left : llvm::make_second_range(Active->Waiting))
      while (!Left.empty() && Left.back().SentAt > Started)
        Left.pop_back();
  }
}

/// A loop ends, so if all its paths go on to one block, they reach it whenever
/// the loop is entered.
void Fixpoint::closeLoop(PathCondition OnEntry, unsigned Started) {
  auto IsFromLoop = [&](const Arrival &Each) { return Each.SentAt > Started; };
  Activation::Arrivals *Exits = nullptr;
  for (auto &[Block, Waiting] : Active->Waiting) {
    if (Waiting.empty() || !IsFromLoop(Waiting.back()) ||
        (Active->Graph.isDoomed(Block) &&
         !Active->Graph.isDoomed(Waiting.back().From)))
      continue;
    if (std::exchange(Exits, &Waiting))
      return;
  }
  if (!Exits)
    return;
  Arrival *First = llvm::find_if(*Exits, IsFromLoop);
  First->With = join({First, Exits->end()});
  First->With.Path = OnEntry;
  Exits->erase(First + 1, Exits->end());
}

/// The sides of the latest branch meet first, so that each joined value has the
/// condition of one branch as its guard.
State Fixpoint::join(llvm::MutableArrayRef<Arrival> Arrivals) {
  llvm::SmallVector<State *, 4> Left;
  for (Arrival &Each : Arrivals)
    Left.push_back(&Each.With);
  auto Join = [&](State &Into, const State &Other) {
    Heap.Now = std::move(Into);
    Heap.join(Other);
    Into = std::move(Heap.Now);
  };
  while (Left.size() > MaxJoinedByDepth) {
    for (size_t At = 0; At < Left.size(); At += 2) {
      if (At + 1 < Left.size())
        Join(*Left[At], *Left[At + 1]);
      Left[At / 2] = Left[At];
    }
    Left.truncate((Left.size() + 1) / 2);
  }
  while (Left.size() > 1) {
    auto Depth = [&](size_t At) {
      return lengthOf(commonTail(Left[At]->Path, Left[At + 1]->Path));
    };
    size_t Deepest = 0;
    for (size_t At = 1; At + 1 < Left.size(); ++At)
      if (Depth(At) > Depth(Deepest))
        Deepest = At;
    Join(*Left[Deepest], *Left[Deepest + 1]);
    Left.erase(Left.begin() + Deepest + 1);
  }
  return std::move(*Left.front());
}

/// Joins the paths that wait at a block into Heap.Now, if there are any.
bool Fixpoint::gather(unsigned Block) {
  auto Entry = Active->Waiting.extract(Block);
  if (!Entry || Entry.mapped().empty() || Eng.Steps > budget::Run)
    return false;
  Heap.Now = join(Entry.mapped());
  return true;
}

void Fixpoint::runBlock(unsigned At) {
  const CFGBlock &Block = Active->Graph.block(At);
  if (!Active->Graph.handlers().empty())
    Active->Visited.insert(At);
  if (Active->Graph.isExit(At)) {
    Active->Returned = Heap.Now;
    return;
  }
  Eng.IsPathOver = false;
  ++Eng.Steps;
  for (const FlowGraph::Step &Next : Active->Graph.steps(At)) {
    runStep(Next);
    Eng.Steps += Next.Reads ? 2 : 1;
    if (Eng.Steps > budget::Run || Eng.IsPathOver)
      return;
  }
  if (!Active->Graph.isDeadEnd(Block))
    leave(At);
}

void Fixpoint::runStep(const FlowGraph::Step &Next) {
  if (Next.Node)
    Eng.Exprs.execute(Next);
  else if (auto Member = Next.Element.getAs<CFGInitializer>())
    Eng.Births.initializeMember(*Member->getInitializer());
  else if (auto Destructor = Next.Element.getAs<CFGImplicitDtor>())
    Eng.Births.runDestructor(*Destructor);
}

void Fixpoint::send(unsigned From, const CFGBlock *To, State With) {
  if (To)
    Active->Waiting[Active->Graph.position(*To)].push_back(
        {From, Eng.Steps, std::move(With)});
}

void Fixpoint::leave(unsigned At) {
  const CFGBlock &Block = Active->Graph.block(At);
  if (Block.succ_size() == 1)
    return send(At, *Block.succ_begin(), std::move(Heap.Now));
  const auto *Switch = dyn_cast_or_null<SwitchStmt>(Block.getTerminatorStmt());
  const Expr *Test = nullptr;
  if (!Switch && Block.succ_size() == 2 &&
      Block.getTerminator().isStmtBranch() && Block.getTerminatorCondition())
    Test = Block.getLastCondition();
  if (Test)
    leaveBranch(At, *Eng.Math.conditionOf(Test));
  else if (!Block.succ_empty())
    leaveChain(At, Switch);
}

void Fixpoint::leaveBranch(unsigned At, const Term &Condition) {
  const FlowGraph &Graph = Active->Graph;
  const CFGBlock &Block = Graph.block(At);
  const Stmt *Terminator = Block.getTerminatorStmt();
  const CFGBlock *Next[] = {Block.succ_begin()[0], Block.succ_begin()[1]};
  // Where Clang has pruned one edge, the other is taken whatever we think.
  if (!Next[0] || !Next[1])
    return send(At, Next[0] ? Next[0] : Next[1], std::move(Heap.Now));
  const Term *Holds[] = {Numbers.truth(&Condition),
                         Numbers.negation(&Condition)};
  if (std::optional<bool> Decided = Heap.Now.Assumed.truth(Condition)) {
    if (isWorthKeeping(*Holds[!*Decided], Heap.Now.Path, frame().OnDevice))
      assume(Heap.Now, {nullptr, BranchCondition::Implied, Holds[!*Decided],
                        &frame(), Terminator});
    return send(At, Next[!*Decided], std::move(Heap.Now));
  }

  bool IsLoop = isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Terminator);
  State Sides[] = {Heap.Now, Heap.Now};
  bool IsOpen[2];
  ++Forks;
  for (int Side : {0, 1}) {
    bool Asserts = Graph.isDoomed(Graph.position(*Next[1 - Side])) &&
                   !Graph.isDoomed(Graph.position(*Next[Side]));
    IsOpen[Side] = assume(Sides[Side], {nullptr,
                                        Asserts  ? BranchCondition::Assertion
                                        : IsLoop ? BranchCondition::LoopTest
                                                 : BranchCondition::Choice,
                                        Holds[Side], &frame(), Terminator,
                                        nullptr, Forks, Asserts ? 1 : 0.5});
  }
  for (int Side : {0, 1})
    if (IsOpen[Side])
      send(At, Next[Side],
           std::move(IsOpen[1 - Side] ? Sides[Side] : Heap.Now));
}

/// The condition for going to a block other than the last of a chain.
const Term *Fixpoint::matches(const CFGBlock &Target, const Term *Subject) {
  const auto *Case = dyn_cast_or_null<CaseStmt>(Target.getLabel());
  Expr::EvalResult Label;
  if (!Subject || !Case || Case->getRHS() ||
      Case->getLHS()->isValueDependent() ||
      !Case->getLHS()->EvaluateAsInt(Label, AST))
    return Numbers.symbol(Subject ? Origin::Derived : Origin::Widened, Bool);
  return Numbers.binary(BO_EQ, Subject,
                        Numbers.constant(toWide(Label.Val.getInt())));
}

/// For a `switch`, and for choices that no expression spells. The last
/// successor takes what is left.
void Fixpoint::leaveChain(unsigned At, const SwitchStmt *Switch) {
  const CFGBlock &Block = Active->Graph.block(At);
  const Term *Subject =
      Switch ? Eng.Math.termOf(Eng.valueOf(Switch->getCond())) : nullptr;
  const CFGBlock *Last = *Block.succ_rbegin();
  llvm::SmallVector<const CFGBlock *> Targets;
  for (const CFGBlock *Next : Block.succs())
    if (Next)
      Targets.push_back(Next);
  if (!Targets.empty() && (Last || !Switch))
    Last = Targets.pop_back_val();

  State Rest = std::move(Heap.Now);
  for (const CFGBlock *Next : Targets) {
    const Term *Matches = matches(*Next, Subject);
    std::optional<bool> Decided = Rest.Assumed.truth(*Matches);
    if (Decided == true)
      return send(At, Next, std::move(Rest));
    if (Decided == false)
      continue;
    BranchCondition Side{nullptr, BranchCondition::Choice,
                         Matches, &frame(),
                         Switch,  nullptr,
                         ++Forks, 0.5};
    if (State Path = Rest; assume(Path, Side))
      send(At, Next, std::move(Path));
    Side.Condition = Numbers.negation(Matches);
    if (!assume(Rest, Side))
      return;
  }
  send(At, Last, std::move(Rest));
}

} // namespace cuda_tidy
