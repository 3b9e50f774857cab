// Evidence from use: where memory of unknown origin must lie, going by what
// the code does with it.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// Whether nothing in the project speaks of memory that both sides can use.
bool hasOnlyOneSidedMemory(const Unit &Code);

class UsedOnDevice {
public:
  UsedOnDevice(const Unit &Code, const Run &In) : Code(Code), In(In) {}

  /// A note on the use that shows the pointer to be the device's alone whenever
  /// the code at that place runs. That takes a project with no memory which
  /// both sides could use in that way.
  std::optional<Warning::Note> find(const Value &Pointer, const Site &At);

private:
  struct Use {
    Site At;
    const char *What;
    /// Pinned host memory would do for it too.
    bool AllowsPinned;
  };
  llvm::ArrayRef<Use> usesOf(const Region &Memory);

  const Unit &Code;
  const Run &In;
  llvm::DenseMap<const Region *, llvm::SmallVector<Use, 0>> Found;
};

} // namespace cuda_tidy
