// The domain of order: logs each operation with the earlier work that it may
// overtake. The relation itself is part of the State.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Order : Component {
public:
  using Component::Component;

  Lane streamOf(const Value &Stream);
  Lane eventOf(const Value &Event);

  /// Logs an operation that uses the lane. A null Handle has no lifetime.
  Operation &log(const Site &At, const Lane &Used, const Value &Handle = {});
  /// Puts it into its stream. The accesses up to finish() are its own.
  void start(Operation &Queued, llvm::ArrayRef<Invocation::Operand> Operands);
  /// Both, for work whose stream is an argument.
  Operation &start(const Site &At, const Invocation::Operand &Stream,
                   llvm::ArrayRef<Invocation::Operand> Operands);
  /// Unless the host has waited for it, the work is pending from now on.
  void finish(bool IsPending = true);
  /// The running operation uses this memory.
  void touch(const Region &Memory);
  /// Notes in the operation if the handle or the memory is released.
  void requireAlive(Operation &User, const Value &Used);

  /// Fills in Access::Queued or Access::Pending.
  void place(Access &Made);
  /// The code uses something that another thread or the device may change
  /// meanwhile: an atomic, a lock or a volatile object.
  void poll(const Value &Place);
  /// Code that the run cannot see has run on the host, and may have waited.
  void passUnseenCode();

  Operation *Running = nullptr;
  /// The host may have waited through poll().
  bool HasPolled = false;

private:
  Lane laneOf(const Value &Handle, bool IsEvent);

  llvm::SmallVector<const Region *, 8> Touched;
  Streams::Operations Unordered;
};

} // namespace cuda_tidy
