// Walks a CFG: branches, the meeting of paths, and loops.
#pragma once

#include "checks/engine/Component.h"
#include "checks/engine/Widening.h"

namespace cuda_tidy {

class Fixpoint : Component {
public:
  using Component::Component;

  /// Runs the active function. Returns false if no path reaches its end.
  bool runBody();
  /// Adds a condition to the path. Returns false if it cannot hold.
  bool assume(State &Path, const BranchCondition &Added);
  /// Likewise for the current path, where there is no other side to take.
  bool require(const Term *Condition);

private:
  void runHandlers();
  void runBlocks(llvm::ArrayRef<unsigned> Blocks);
  void runLoop(const FlowGraph::Loop &Loop);
  void runLaterRounds(const FlowGraph::Loop &Loop, Widening &Later);
  bool runRound(const FlowGraph::Loop &Loop);
  void closeLoop(PathCondition OnEntry, unsigned Started);
  bool gather(unsigned Block);
  State join(llvm::MutableArrayRef<Activation::Arrival> Arrivals);
  void runBlock(unsigned Block);
  void runStep(const FlowGraph::Step &Next);
  void leave(unsigned Block);
  void leaveBranch(unsigned Block, const Term &Condition);
  void leaveChain(unsigned Block, const clang::SwitchStmt *Switch);
  const Term *matches(const clang::CFGBlock &Target, const Term *Subject);
  void send(unsigned From, const clang::CFGBlock *To, State With);

  unsigned Forks = 0;
};

} // namespace cuda_tidy
