// Runs one function on unknown inputs, following its calls, and logs what it
// does to memory. The engine only holds the parts, which call each other
// through it.
#pragma once

#include "checks/engine/Analysis.h"
#include "checks/engine/Arithmetic.h"
#include "checks/engine/Expressions.h"
#include "checks/engine/Fixpoint.h"
#include "checks/engine/Handles.h"
#include "checks/engine/Invocations.h"
#include "checks/engine/Launches.h"
#include "checks/engine/Layout.h"
#include "checks/engine/Lifetimes.h"
#include "checks/engine/Objects.h"
#include "checks/engine/Order.h"
#include "checks/engine/Recorder.h"
#include "checks/engine/Spaces.h"
#include "checks/engine/Storage.h"
#include "checks/engine/Summarizer.h"

namespace cuda_tidy {

struct TorchState;

class Engine {
public:
  Engine(Analysis &TU, Run &Entries)
      : TU(TU), AST(TU.AST), Numbers(TU.Log.Numbers), Entries(Entries),
        Heap(TU.Log, TU.Presumed, TU.Clock) {}

  void run(bool OnDevice, Analysis::Outcome &Result);

  const Frame &frame() const { return *Active->In; }
  /// The next point in the log.
  Site site(const clang::Stmt *At);
  Value valueOf(const clang::Expr *Evaluated) const {
    return Evaluated ? Active->valueOf(unwrap(Evaluated)) : Value();
  }

  Analysis &TU;
  clang::ASTContext &AST;
  Terms &Numbers;
  Run &Entries;
  Activation *Active = nullptr;
  /// A call has not returned, or the budget is spent.
  bool IsPathOver = false;
  unsigned Steps = 0;
  /// It has launched a kernel, or called CUDA or one of its libraries.
  bool HasCalledCuda = false;
  /// The cost from which it leaves plain callees to their summaries, and what
  /// it has saved by that before it became too costly to follow.
  unsigned FollowsPlainUntil = budget::FollowedOnHost, Saved = 0;
  /// Rounds of host loops that are under way.
  unsigned LoopDepth = 0;

  // The domains. The store holds the ranges and the escapes.
  Store Heap;
  Spaces Placement{*this};
  Lifetimes Lives{*this};
  Order Queues{*this};
  Handles Names{*this};
  /// Null until the run meets PyTorch.
  std::shared_ptr<TorchState> Torch;

  // From the AST to operations on them.
  Fixpoint Flow{*this};
  Expressions Exprs{*this};
  Arithmetic Math{*this};
  Storage Typed{*this};
  Objects Births{*this};
  Invocations Calls{*this};
  Launches Kernels{*this};

  // The results.
  Recorder Events{*this};
  Summarizer Effects{*this};
};

} // namespace cuda_tidy
