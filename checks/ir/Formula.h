// Terms over the arguments of a function, in a form that outlives its run.
#pragma once

#include "checks/ir/Term.h"
#include <vector>

namespace cuda_tidy {

/// A value that a caller can find: an argument, a global, or what is reached
/// from one by loading a pointer at each of these offsets in turn.
struct AccessPath {
  /// The Argument that stands for the object of a method, and for a returned
  /// struct.
  static constexpr int Object = -1, Result = -2;
  /// From these on it counts a summary's globals, and its allocations.
  static constexpr int FirstGlobal = 1 << 16, FirstNew = 1 << 20;

  int Argument = 0;
  std::vector<int64_t> Loads = {};

  bool isNew() const { return Argument >= FirstNew; }
  bool operator==(const AccessPath &Other) const {
    return Argument == Other.Argument && Loads == Other.Loads;
  }
};

/// What a symbol is to a caller.
struct CallerValue {
  AccessPath Path;
  /// If set, the symbol is the number at this offset from that pointer.
  std::optional<int64_t> Offset = std::nullopt;
};

/// In prefix order. The empty formula stands for no term.
using Formula = std::vector<int64_t>;

/// Empty if the term has a symbol that InputOf does not know.
Formula
describe(const Term *Whole,
         llvm::function_ref<std::optional<CallerValue>(const Term &)> InputOf);

/// Null if the formula is empty or damaged.
const Term *instantiate(
    const Formula &Described, Terms &Numbers,
    llvm::function_ref<const Term *(const CallerValue &, IntType)> ValueOf);

} // namespace cuda_tidy
