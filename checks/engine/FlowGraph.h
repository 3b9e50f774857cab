// A function's CFG, with its blocks put in the order that they are run in.
#pragma once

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

  /// Null if Clang cannot build the CFG.
  static std::unique_ptr<FlowGraph> build(clang::Preprocessor &PP,
                                          const clang::FunctionDecl &Function);

  const clang::CFGBlock &block(unsigned At) const { return *Order[At]; }
  unsigned position(const clang::CFGBlock &Block) const {
    return Positions[Block.getBlockID()];
  }
  bool isExit(unsigned At) const { return Order[At] == &Graph->getExit(); }
  /// Whether the block throws or ends the program.
  static bool isDeadEnd(const clang::CFGBlock &Block);
  /// Whether no path leads from the block to a return.
  bool isDoomed(unsigned At) const { return !LeadsToExit[At]; }

  /// The blocks outside all loops, and the heads of the outermost loops.
  llvm::ArrayRef<unsigned> outline() const { return Outline; }
  const Loop *loopHeadedBy(unsigned At) const { return Heads.lookup(At); }
  /// Blocks that dispatch an exception. They come after the exit.
  llvm::ArrayRef<unsigned> handlers() const { return Handlers; }

  /// The `?:` that takes its value from this operand, or null.
  const clang::Expr *conditionalOf(const clang::Stmt *Operand) const {
    return Arms.lookup(Operand);
  }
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

  /// Numbers the nodes densely, in the order in which they are asked for.
  unsigned numberOf(const clang::Stmt *Node) const {
    return Numbers.try_emplace(Node, Numbers.size()).first->second;
  }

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
  std::vector<bool> LeadsToExit;
  std::vector<const clang::FunctionDecl *> Callees;
  unsigned Returns = 0;
  std::deque<Loop> Loops;
  llvm::DenseMap<unsigned, Loop *> Heads;
  llvm::DenseMap<const clang::Stmt *, const clang::Expr *> Arms;
  llvm::DenseSet<const clang::Expr *> OmittedCopies, OnlyRead;
  mutable llvm::DenseMap<const clang::Stmt *, unsigned> Numbers;
  Offloading Offloaded;
};

/// The expression without the wrappers that are not elements of a CFG.
const clang::Expr *unwrap(const clang::Expr *Wrapped);

} // namespace cuda_tidy
