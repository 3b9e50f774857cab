// The macros and functions with which a program checks its CUDA calls.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

struct Checker {
  /// The text around the call: `CHECK(` and `)`.
  std::string Before, After;
  /// It can return or jump, or it uses variables of the function around it.
  bool IsTiedToFunction = false;

  std::string wrap(llvm::StringRef Call) const {
    return Before + Call.str() + After;
  }
};

/// The checker around this call, if the two make up a whole statement.
std::optional<Checker> checkerOf(const Unit &Code, const clang::CallExpr &Call);

/// The checker for a new runtime call next to Near: Options.CheckingMacro, else
/// the one of that statement, else the nearest in the function, else in the
/// file. It is valid at that place, makes the call in every build, and expects
/// success.
std::optional<Checker> checkerAt(const Unit &Code, const clang::Stmt &Near);

} // namespace cuda_tidy
