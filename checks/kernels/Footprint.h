// Which threads of one block make an access to shared memory, and where. A
// block is small enough to try every thread, which no solver beats.
#pragma once

#include "checks/kernels/Scenario.h"

namespace cuda_tidy {

class Footprint {
public:
  struct Touch {
    int64_t Offset;
    /// Counted as the device does, x first.
    int64_t Thread;
  };

  /// Unless Chosen says otherwise: in the first block, and in the second round
  /// of each loop that it is a later round of. Empty if the access hangs on
  /// something unknown.
  Footprint(const Unit &Code, const Pass &Through, const Access &Use,
            Scenario &Values, Witness Chosen);

  /// By offset.
  llvm::ArrayRef<Touch> touches() const { return Touches; }
  /// Those that overlap the bytes from Offset on.
  llvm::ArrayRef<Touch> overlapping(int64_t Offset, int64_t Bytes) const;
  /// The values that make this thread's access.
  Witness witness(int64_t Thread) const;

private:
  Wide valueOf(const Term &Symbol, int64_t Thread) const;

  const Geometry &Threads;
  int64_t Size;
  std::array<int64_t, 3> Block{};
  Witness Chosen, Fixed;
  llvm::SmallVector<const Term *, 8> Open;
  std::vector<Touch> Touches;
};

bool isAtomic(const Access &Use);

} // namespace cuda_tidy
