// Work that the host gives to the device, and the streams that put it in order.
#pragma once

#include "checks/ir/Values.h"

namespace cuda_tidy {

struct Released;

/// Something that can come after work on the device. Every doubt about a lane
/// adds order, so work that is found unordered is so for certain.
struct Lane {
  enum Form : uint8_t {
    Unknown, ///< Any stream, or any event.
    Legacy,
    PerThread,
    Created,
    /// It existed before the run.
    Given,
    /// The host itself, which no stream waits for.
    Host,
    /// A host function in a stream, which may tell the host that it has run.
    Signal,
  };
  Form Is = Unknown;
  bool IsEvent = false;
  /// Whether it waits for the legacy stream, and that for it.
  std::optional<bool> Blocks = std::nullopt;
  const Region *Handle = nullptr;
  /// Tells apart the handles that one loop has created.
  const Term *Element = nullptr;

  bool operator==(const Lane &Other) const {
    return std::tie(Is, IsEvent, Handle, Element) ==
           std::tie(Other.Is, Other.IsEvent, Other.Handle, Other.Element);
  }
  bool isDefault() const { return Is == Legacy || Is == PerThread; }
  bool mustBe(const Lane &Other) const {
    return Is != Unknown && *this == Other;
  }
  bool mayBe(const Lane &Other) const;
  /// Whether waiting for this lane may also be waiting for the other.
  bool mayCover(const Lane &Other) const;
  /// Whether new work in this stream may start after that in the other.
  bool mayFollow(const Lane &Other) const {
    return mayCover(Other) || Other.mayCover(*this);
  }
};

/// A stream records its work into a graph, and does not run it.
struct Capture {
  Site Began;
  Lane Origin;
  /// Whether calls such as cudaMalloc are certainly refused meanwhile.
  bool IsStrict = false;
};

/// A launch, or a call of CUDA or of one of its libraries, by the host.
struct Operation {
  Site At;
  /// Null for `<<<>>>`, and for Thrust and CUB.
  const api::Function *Entry = nullptr;
  /// The stream as written. Null if it is left out, or comes from a handle.
  const clang::Expr *StreamArgument = nullptr;
  /// The stream that it uses, or without one its event.
  Lane Stream = {Lane::Host};
  /// The device that a guard or cudaSetDevice has made current; else null.
  const Term *OnDevice = nullptr;
  /// It puts work into the stream.
  bool IsQueued = false;
  /// Its arguments, without the stream.
  llvm::ArrayRef<Value> Operands = {};
  /// The memory that it uses.
  llvm::ArrayRef<const Region *> Touches = {};
  /// What it takes from a pool, or gives back to one.
  const Region *Pooled = nullptr;
  /// For the launch of a graph: the work that was captured.
  llvm::ArrayRef<const Operation *> Replayed = {};
  /// Earlier work on the same memory that nothing puts before it, the latest
  /// first. For the end of a capture, the work that was never joined.
  llvm::ArrayRef<const Operation *> Unordered = {};

  /// The capture that is certainly under way, in whichever stream.
  const Capture *During = nullptr;
  /// Whether its Stream is part of a capture.
  std::optional<bool> IsCaptured = false;

  /// Who else may be running, and take part in a protocol with the kernel.
  enum Partner : uint8_t { None, Device, System };
  Partner SignalsTo = None;

  /// A handle of its own, or memory of its graph, that has been released.
  Value Dead = {};
  const Released *DeadSince = nullptr;

  bool touches(const Region *Memory) const {
    return llvm::is_contained(Touches, Memory);
  }
  /// Whether it is the same statement, given the same values.
  bool repeats(const Operation &Other) const;
};

} // namespace cuda_tidy
