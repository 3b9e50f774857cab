#include "checks/engine/FlowGraph.h"
#include "checks/engine/Layout.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cuda_tidy {

constexpr unsigned Unseen = ~0U, Open = Unseen - 1, Closed = Unseen - 2;

const Expr *unwrap(const Expr *Wrapped) {
  while (true) {
    Wrapped = Wrapped->IgnoreParens();
    if (const auto *Full = dyn_cast<FullExpr>(Wrapped))
      Wrapped = Full->getSubExpr();
    else if (const auto *Shared = dyn_cast<OpaqueValueExpr>(Wrapped);
             Shared && Shared->getSourceExpr())
      Wrapped = Shared->getSourceExpr();
    else
      return Wrapped;
  }
}

static bool endsPath(const CFGElement &Element) {
  const Stmt *Node = nodeOf(Element);
  const auto *Call = dyn_cast_if_present<CallExpr>(Node);
  // On the device, these are not declared never to return.
  return isa_and_present<CXXThrowExpr>(Node) ||
         (Call && llvm::is_contained({"__assert_fail", "__trap"},
                                     nameOf(Call->getDirectCallee())));
}

std::unique_ptr<FlowGraph> FlowGraph::build(const FunctionDecl &Function,
                                            const Offloading &Offloaded) {
  CFG::BuildOptions Options;
  Options.setAllAlwaysAdd();
  Options.AddInitializers = true;
  Options.AddImplicitDtors = true;
  Options.AddTemporaryDtors = true;
  Options.AddCXXDefaultInitExprInCtors = true;
  auto Flow = std::make_unique<FlowGraph>();
  Flow->Graph = CFG::buildCFG(&Function, Function.getBody(),
                              &Function.getASTContext(), Options);
  if (!Flow->Graph)
    return nullptr;
  Flow->Offloaded = Offloaded;

  std::vector<Edge> BackEdges;
  Flow->Positions.assign(Flow->Graph->getNumBlockIDs(), Unseen);
  Flow->DeadEnds.resize(Flow->Positions.size());
  Flow->orderFrom(Flow->Graph->getEntry(), BackEdges);
  for (const CFGBlock *Dispatch : Flow->Graph->try_blocks()) {
    Flow->orderFrom(*Dispatch, BackEdges);
    Flow->Handlers.push_back(Flow->position(*Dispatch));
  }
  Flow->findLoops(std::move(BackEdges));
  Flow->findPathsToExit();
  for (const CFGBlock *Block : Flow->Order)
    for (const CFGElement &Element : *Block)
      if (const Stmt *Node = nodeOf(Element))
        Flow->index(*Node);
  Flow->Variables = Locals(*Flow, Function);
  Flow->Steps.resize(Flow->size());
  return Flow;
}

llvm::ArrayRef<FlowGraph::Step> FlowGraph::steps(unsigned At) const {
  std::vector<Step> &Made = Steps[At];
  if (!Made.empty())
    return Made;
  Made.reserve(block(At).size());
  const VarDecl *Named = nullptr;
  for (const CFGElement &Element : block(At)) {
    const Stmt *Node = nodeOf(Element);
    if (const auto *Name = dyn_cast_if_present<DeclRefExpr>(Node);
        Name && Variables.isFixed(Name->getDecl())) {
      Named = cast<VarDecl>(Name->getDecl());
      continue;
    }
    Made.push_back({Element, Node, Arms.lookup(Node), Named,
                    isa_and_present<Expr>(Node) ? numberOf(Node) : 0,
                    Named ? numberOf(Named) : 0});
    Named = nullptr;
  }
  return Made;
}

bool FlowGraph::isInLoopsOf(unsigned At, unsigned Other) const {
  auto Innermost = [&](unsigned Block) {
    return Heads.lookup_or(Block, Owner[Block]);
  };
  const Loop *Wanted = Innermost(Other), *Around = Innermost(At);
  while (Around && Around != Wanted)
    Around = Owner[Around->Members.front()];
  return Around == Wanted;
}

/// Unlike PostOrderCFGView, this also starts from handlers, stops at dead ends,
/// and finds the back edges.
void FlowGraph::orderFrom(const CFGBlock &Start, std::vector<Edge> &BackEdges) {
  size_t First = Order.size();
  // Each entry counts the successors that are left. Taking the last one first
  // puts `then` before `else`, and a loop's body before what follows it.
  std::vector<std::pair<const CFGBlock *, unsigned>> Stack;
  auto Enter = [&](const CFGBlock &Block) {
    Positions[Block.getBlockID()] = Open;
    DeadEnds[Block.getBlockID()] =
        Block.hasNoReturnElement() || llvm::any_of(Block, endsPath);
    Stack.emplace_back(&Block, isDeadEnd(Block) ? 0 : Block.succ_size());
  };
  if (position(Start) == Unseen)
    Enter(Start);
  while (!Stack.empty()) {
    auto &[Block, Left] = Stack.back();
    if (Left == 0) {
      Positions[Block->getBlockID()] = Closed;
      Order.push_back(Block);
      Stack.pop_back();
    } else if (const CFGBlock *Next = Block->succ_begin()[--Left]) {
      if (position(*Next) == Open)
        BackEdges.emplace_back(Block, Next);
      else if (position(*Next) == Unseen)
        Enter(*Next);
    }
  }
  std::reverse(Order.begin() + First, Order.end());
  for (size_t At = First; At < Order.size(); ++At)
    Positions[Order[At]->getBlockID()] = At;
}

/// Whether the loop that the block tests is there to be run. Code that goes on
/// from its counter, as to a remainder, also serves when it makes no round.
static bool testsCountedLoop(const CFGBlock &Test) {
  const auto *For = dyn_cast_or_null<ForStmt>(Test.getTerminatorStmt());
  if (!For || !For->getInc())
    return isa_and_nonnull<CXXForRangeStmt>(Test.getTerminatorStmt());
  const Expr *Counter = nullptr;
  if (const auto *Step = dyn_cast<UnaryOperator>(For->getInc()))
    Counter = Step->getSubExpr();
  else if (const auto *Update = dyn_cast<BinaryOperator>(For->getInc()))
    Counter = Update->getLHS();
  const VarDecl *Variable = Counter ? namedVariable(*Counter) : nullptr;
  return !Variable || isa_and_nonnull<DeclStmt>(For->getInit()) ||
         !isLiveAt(*Test.succ_rbegin(), *Variable);
}

void FlowGraph::findLoops(std::vector<Edge> BackEdges) {
  // Inner loops first: their heads come later.
  llvm::sort(BackEdges, [&](const Edge &A, const Edge &B) {
    return position(*A.second) > position(*B.second);
  });
  Owner.resize(Order.size());
  for (auto [Latch, HeadBlock] : BackEdges) {
    unsigned Head = position(*HeadBlock);
    if (!Heads.count(Head))
      Heads[Head] = &Loops.emplace_back(Loop{{Head}, std::nullopt});
    Loop *This = Heads[Head];
    std::vector<unsigned> Work{position(*Latch)};
    while (!Work.empty()) {
      unsigned At = Work.back();
      Work.pop_back();
      while (At < Order.size() && Owner[At] && Owner[At] != This)
        At = Owner[At]->Members.front();
      if (At <= Head || At >= Order.size() || Owner[At])
        continue;
      Owner[At] = This;
      for (const CFGBlock *Before : Order[At]->preds())
        if (Before)
          Work.push_back(position(*Before));
    }
  }
  for (unsigned At = 0; At < Order.size(); ++At) {
    (Owner[At] ? Owner[At]->Members : Outline).push_back(At);
    Loop *Around = Heads.count(At) ? Heads[At] : Owner[At];
    if (Around && !Around->CountedBy && testsCountedLoop(*Order[At]))
      Around->CountedBy = At;
  }
}

void FlowGraph::findPathsToExit() {
  LeadsToExit.resize(Order.size());
  std::vector<const CFGBlock *> Work{&Graph->getExit()};
  while (!Work.empty()) {
    const CFGBlock *Block = Work.back();
    Work.pop_back();
    if (!Block || position(*Block) >= Order.size() ||
        LeadsToExit[position(*Block)] || isDeadEnd(*Block))
      continue;
    LeadsToExit[position(*Block)] = true;
    llvm::append_range(Work, Block->preds());
  }
}

void FlowGraph::markOnlyRead(const Expr *Place) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(unwrap(Place))) {
    OnlyRead.insert(Choice);
    markOnlyRead(Choice->getTrueExpr());
    markOnlyRead(Choice->getFalseExpr());
  }
}

void FlowGraph::index(const Stmt &Element) {
  if (const auto *Read = dyn_cast<ImplicitCastExpr>(&Element);
      Read && Read->getCastKind() == CK_LValueToRValue &&
      Read->getType()->isScalarType())
    markOnlyRead(Read->getSubExpr());
  if (const auto *Call = dyn_cast<CallExpr>(&Element);
      Call && Call->getDirectCallee())
    Callees.push_back(Call->getDirectCallee());
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Element))
    Callees.push_back(Construction->getConstructor());
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Element)) {
    Arms[unwrap(Choice->getTrueExpr())] = Choice;
    Arms[unwrap(Choice->getFalseExpr())] = Choice;
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&Element)) {
    ++Returns;
    const VarDecl *Named = Return->getNRVOCandidate();
    if (Named && Named->isNRVOVariable() && Return->getRetValue())
      OmittedCopies.insert(Return->getRetValue()->IgnoreImplicit());
  }
}

} // namespace cuda_tidy
