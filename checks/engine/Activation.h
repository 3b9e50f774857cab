// A frame while it runs.
#pragma once

#include "checks/engine/FlowGraph.h"
#include "checks/engine/State.h"
#include <map>

namespace cuda_tidy {

struct Activation {
  Activation(const Frame *In, const FlowGraph &Graph) : In(In), Graph(Graph) {}

  const Frame *In;
  const FlowGraph &Graph;
  const Activation *Caller = nullptr;
  /// The running step, or the call that led here, is OpenACC's or OpenMP's.
  bool IsOffloaded = false;
  Value This;
  /// The latest value of an expression or a fixed variable; unknown before it
  /// has run.
  Value &valueOf(const void *Node) { return valueAt(Graph.numberOf(Node)); }
  Value &valueAt(unsigned Number) {
    if (Number >= Values.size())
      Values.resize(Graph.numbered());
    return Values[Number];
  }
  llvm::SmallVector<Value, 16> Values;
  /// The address of each other local, or what a reference is bound to.
  llvm::DenseMap<const clang::ValueDecl *, Value> Variables;
  /// Values that must be joined with the state: of `?:`, and the result.
  llvm::DenseMap<const clang::Stmt *, Value> Slots;

  /// A path that waits at a block for the others.
  struct Arrival {
    unsigned From;
    /// The engine's steps when it was sent.
    unsigned SentAt;
    State With;
  };
  using Arrivals = llvm::SmallVector<Arrival, 2>;
  std::map<unsigned, Arrivals> Waiting;
  llvm::DenseSet<unsigned> Visited;
  std::optional<State> Returned;
};

} // namespace cuda_tidy
