// The happens-before relation between the host and the streams. Each piece of
// work that the host has not waited for lists the lanes that come after it.
#pragma once

#include "checks/ir/Operations.h"
#include <memory>

namespace cuda_tidy {

class Streams {
public:
  using Operations = llvm::SmallVector<const Operation *, 4>;

  /// The work that a lane does not wait for, the latest first. Captured work
  /// and work that runs do not meet.
  Operations unorderedWith(const Lane &Later, bool IsCaptured) const;
  /// Something goes into the stream, and so after all that the stream follows.
  void enqueue(const Lane &Stream);
  void add(const Operation &Queued);
  /// To comes after the work so far in From: an event, or a host function.
  void mark(const Lane &From, const Lane &To);
  void waitForEvent(const Lane &Stream, const Lane &Event);
  /// The host has waited.
  void wait(const Lane &For);
  void waitForAll();
  /// Code out of sight may have waited, or joined the streams of a capture.
  void passUnseenCode();

  void beginCapture(const Capture &Begun);
  /// Returns the captured work that Origin does not come after.
  Operations endCapture(const Lane &Origin);
  const Capture *capture() const { return Now->Capturing; }
  std::optional<bool> isCaptured(const Lane &Used) const;

  void join(const Streams &Other);
  /// For a path that leaves a loop. Start and End are the states around one
  /// round, which stands for any number of them.
  void outlast(const Streams &Start, const Streams &End);
  bool isUnchangedSince(const Streams &Earlier) const {
    return Now == Earlier.Now;
  }

private:
  using Lanes = llvm::SmallVector<Lane, 2>;
  struct Work {
    const Operation *Is;
    Lanes Followers;

    bool precedes(const Lane &Later) const;
  };
  struct Contents {
    /// Oldest first.
    llvm::SmallVector<Work, 0> Pending;
    /// The Order of the latest work that has left Pending.
    unsigned Forgotten = 0;
    const Capture *Capturing = nullptr;
    /// The streams and events that have become part of it.
    Lanes Captured;
    /// How many captures may be under way, if that is not certain.
    unsigned Doubtful = 0;
  };
  Contents &change();
  const Work *find(const Operation *Wanted) const;
  void follow(const Lane &Later, llvm::function_ref<bool(const Work &)> Test);
  void forget(llvm::function_ref<bool(const Work &)> Test);
  void joinCaptures(const Streams &Other);

  static const std::shared_ptr<Contents> &empty();
  std::shared_ptr<Contents> Now = empty();
};

} // namespace cuda_tidy
