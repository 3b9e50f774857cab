// What the header of a `for` loop does with its counter.
#pragma once

#include "checks/syntax/ParsedUnit.h"

namespace cuda_tidy {

/// `for (Counter = First; Counter < Limit; Counter += Step)`, as far as the
/// header has that form. It says nothing of what the body changes.
struct CountedLoop {
  const clang::ForStmt *For;
  const clang::VarDecl *Counter;
  /// Null if the header does not set the counter, or does not compare it.
  const clang::Expr *First = nullptr, *Limit = nullptr;
  bool IncludesLimit = false;
  bool IsLimitAbove = false;
  /// Whether the increment names the counter at all.
  bool Advances = false;
  /// Negative if it counts down; 0 unless it is `++`, `--` or `+=` a constant.
  int64_t Step = 0;
  /// The increment is a compound assignment of a constant above 1, as `*= 2`.
  bool Skips = false;
};

/// What the header does with this variable.
CountedLoop countingOf(const ParsedUnit &Code, const clang::ForStmt &For,
                       const clang::VarDecl &Counter);

/// The loop, if its header steps a local integer of 32 bits or more from a
/// first value towards a limit.
std::optional<CountedLoop> asCountedLoop(const ParsedUnit &Code,
                                         const clang::Stmt &Loop);

} // namespace cuda_tidy
