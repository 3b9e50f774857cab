// Everything that is known at one point of a run. Copies are cheap.
#pragma once

#include "checks/engine/Object.h"
#include "checks/engine/Streams.h"
#include "checks/ir/Ranges.h"

namespace cuda_tidy {

/// A range of bytes in a region, placed as a pointer Value is.
struct Extent {
  /// The size of a span that reaches to the end of its region.
  static constexpr int64_t Endless = int64_t{1} << 56;

  int64_t Offset = 0;
  const Term *Index = nullptr;
  uint32_t Stride = 0;
  int64_t Size = Endless;
  const clang::ValueDecl *Names = nullptr;

  static Extent at(const Value &Pointer, int64_t Size) {
    return {Pointer.Offset, Pointer.Index, Pointer.Stride,
            Size > 0 && Size < Endless ? Size : Endless, Pointer.Names};
  }
  bool operator==(const Extent &Other) const {
    return Offset == Other.Offset && Index == Other.Index && Size == Other.Size;
  }
  bool covers(const Extent &Part) const {
    return Index == Part.Index && Offset <= Part.Offset &&
           (Size == Endless || Part.Offset + Part.Size <= Offset + Size);
  }
  /// The type of a number that lies there, as far as Names tells it.
  IntType integerType() const;
  bool mayOverlap(const Extent &Other) const;
};

struct Contents;
using SharedContents = std::shared_ptr<const Contents>;

/// The result of one write: a scalar, or a copy of other memory.
struct Cell {
  Extent Where;
  Value Holds;
  SharedContents CopyOf = nullptr;
  Extent CopiedFrom = {};
};

struct Contents {
  enum Filling : uint8_t { Uninitialized, Zero, Opaque };

  const Object *Of = nullptr;
  /// What lies where no cell does.
  Filling Rest = Opaque;
  /// Tells one opaque filling from another. 0 is the one that the run began
  /// with.
  unsigned Generation = 0;
  /// The contents of an exposed object hold only in this State::Epoch.
  unsigned Epoch = 0;
  /// How deeply copies are nested in it.
  unsigned Depth = 0;
  /// Oldest first.
  llvm::SmallVector<Cell, 1> Cells = {};
  /// Who wrote an opaque filling, where that is known.
  Origin From = Origin::None;

  /// The fixed places at which a pointer has been written, copies included.
  llvm::SmallVector<int64_t> pointerOffsets() const;
};

struct State {
  /// By Region::Id.
  SharedMap<SharedContents> Objects;
  SharedMap<const Released *> Releases;
  /// Changes whenever unseen code runs.
  unsigned Epoch = 0;
  PathCondition Path = nullptr;
  /// What follows from Path for single terms.
  Ranges Assumed;
  /// The Order of the latest call of unseen code.
  unsigned LastUnseenCall = 0;
  Streams Queued;
  /// The argument of the last cudaSetDevice; null before any.
  const Term *Device = nullptr;
};

} // namespace cuda_tidy
