// A function's CFG, with its blocks put in the order that they are run in.
#pragma once

#include "checks/engine/Locals.h"
#include "checks/syntax/Offloading.h"
#include "clang/AST/Expr.h"
#include "clang/Analysis/CFG.h"
#include <deque>

namespace cuda_tidy {

class FlowGraph {
public:
  /// Blocks are named by their position in reverse post-order.
  struct Loop {
    /// The head, then its own blocks and the heads of the loops directly in it.
    std::vector<unsigned> Members;
    /// The block that tests the condition of a `for`, if this is one.
    std::optional<unsigned> CountedBy;
  };

  /// An element of a block, with what running it needs to know.
  struct Step {
    clang::CFGElement Element;
    /// Null for a destructor or a member's initializer.
    const clang::Stmt *Node;
    /// The `?:` that takes its value from Node, or null.
    const clang::Expr *ArmOf;
    /// The fixed variable that Node reads. Its name is then no step of its own.
    const clang::VarDecl *Reads;
    /// See numberOf().
    unsigned Number, NumberRead;
  };

  /// Null if Clang cannot build the CFG.
  static std::unique_ptr<FlowGraph> build(const clang::FunctionDecl &Function,
                                          const Offloading &Offloaded);

  unsigned size() const { return Order.size(); }
  const clang::CFGBlock &block(unsigned At) const { return *Order[At]; }
  llvm::ArrayRef<Step> steps(unsigned At) const;
  unsigned position(const clang::CFGBlock &Block) const {
    return Positions[Block.getBlockID()];
  }
  bool isExit(unsigned At) const { return Order[At] == &Graph->getExit(); }
  /// Whether the block throws or ends the program.
  bool isDeadEnd(const clang::CFGBlock &Block) const {
    return DeadEnds[Block.getBlockID()];
  }
  /// Whether no path leads from the block to a return.
  bool isDoomed(unsigned At) const { return !LeadsToExit[At]; }

  /// The blocks outside all loops, and the heads of the outermost loops.
  llvm::ArrayRef<unsigned> outline() const { return Outline; }
  const Loop *loopHeadedBy(unsigned At) const { return Heads.lookup(At); }
  /// Whether the first block is in every loop that the second is in.
  bool isInLoopsOf(unsigned At, unsigned Other) const;
  /// Blocks that dispatch an exception. They come after the exit.
  llvm::ArrayRef<unsigned> handlers() const { return Handlers; }

  const Locals &locals() const { return Variables; }

  /// Whether the `?:` is an lvalue that is only read, as in `n = a < b ? a :
  /// b`.
  bool isOnlyRead(const clang::Expr *Conditional) const {
    return OnlyRead.contains(Conditional);
  }
  /// Whether it is the copy of a returned variable, which compilers omit.
  bool isOmittedCopy(const clang::Expr *Copy) const {
    return OmittedCopies.contains(Copy);
  }

  bool isOffloaded(const clang::Stmt &Step) const {
    return Offloaded.covers(Step);
  }

  /// The functions that it names in calls and constructions.
  llvm::ArrayRef<const clang::FunctionDecl *> callees() const {
    return Callees;
  }

  /// Numbers expressions and fixed variables densely, as they are asked for.
  unsigned numberOf(const void *Node) const {
    return Numbers.try_emplace(Node, Numbers.size()).first->second;
  }

  unsigned numbered() const { return Numbers.size(); }

  bool returnsInManyPlaces() const { return Returns > 1; }

private:
  using Edge = std::pair<const clang::CFGBlock *, const clang::CFGBlock *>;
  void orderFrom(const clang::CFGBlock &Start, std::vector<Edge> &BackEdges);
  void findLoops(std::vector<Edge> BackEdges);
  void findPathsToExit();
  void markOnlyRead(const clang::Expr *Place);
  void index(const clang::Stmt &Element);

  std::unique_ptr<clang::CFG> Graph;
  std::vector<const clang::CFGBlock *> Order;
  std::vector<unsigned> Positions, Outline, Handlers;
  std::vector<bool> LeadsToExit, DeadEnds;
  /// Those of a block are made when it first runs.
  mutable std::vector<std::vector<Step>> Steps;
  std::vector<const clang::FunctionDecl *> Callees;
  unsigned Returns = 0;
  std::deque<Loop> Loops;
  llvm::DenseMap<unsigned, Loop *> Heads;
  /// The innermost loop around each block, apart from one that it heads.
  std::vector<Loop *> Owner;
  Locals Variables;
  llvm::DenseMap<const clang::Stmt *, const clang::Expr *> Arms;
  llvm::DenseSet<const clang::Expr *> OmittedCopies, OnlyRead;
  mutable llvm::DenseMap<const void *, unsigned> Numbers;
  Offloading Offloaded;
};

/// Null unless the element is a statement or an expression.
inline const clang::Stmt *nodeOf(const clang::CFGElement &Element) {
  std::optional<clang::CFGStmt> Step = Element.getAs<clang::CFGStmt>();
  return Step ? Step->getStmt() : nullptr;
}

/// The expression without the wrappers that are not elements of a CFG.
const clang::Expr *unwrap(const clang::Expr *Wrapped);

} // namespace cuda_tidy
