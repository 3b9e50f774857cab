// The device work of a run, as a fix must see it. A check assumes that work has
// finished unless the code shows otherwise; a fix must assume the reverse.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

class Timeline {
public:
  /// A launch or an asynchronous call.
  struct Work {
    Site At;
    Value Stream;
    /// Null for the default stream, or a library's.
    const clang::Expr *StreamArgument = nullptr;
    /// Its stream may have no order with the default stream.
    bool IsApart = false;
    /// It runs whenever its graph is launched.
    bool IsCaptured = false;
    /// It is a kernel whose body is out of view.
    bool IsUnseen = false;
    llvm::SmallPtrSet<const Region *, 4> Touches = {};
  };

  Timeline(const Unit &Code, const Run &In);

  /// Whether the default stream of one device orders all that happens.
  bool isPlain() const { return IsPlain; }

  llvm::ArrayRef<Work> work() const { return Queue; }

  bool isCapturing(const Site &At) const;
  /// Whether a running kernel polls memory that the host has yet to write.
  bool isAwaitedByKernel(const Site &At) const;
  /// Whether a stream is made or destroyed between the two.
  bool changesStreams(const Site &From, const Site &To) const;

  /// The cudaSetDevice that is in force, or null.
  const ApiCall *choiceOfDevice(const Site &At) const;
  bool isSameDevice(const Site &One, const Site &Other) const;

  /// Of each stream, the last work on the memory, unless the host has waited.
  llvm::SmallVector<const Work *> unfinished(const Region &Memory,
                                             const Site &At) const;
  /// Whether work on the memory may overtake what At puts in the default
  /// stream.
  bool isUsedApartAfter(const Region &Memory, const Site &At) const;

private:
  void addLaunches(const Unit &Code);
  void addCalls();
  bool hasFinished(const Work &Queued, const Site &At) const;

  const Run &In;
  /// In the order of the log.
  std::vector<Work> Queue;
  std::vector<const ApiCall *> DeviceChoices;
  /// Ranges of Site::Order.
  std::vector<std::pair<unsigned, unsigned>> Captures, Polls;
  bool IsPlain = true;
};

const Timeline &timelineOf(const Unit &Code, const Run &In);

} // namespace cuda_tidy
