// Host code that uses the placeholder of a device variable.
#pragma once

#include "checks/queries/Check.h"

namespace cuda_tidy {

/// All that one expression does with the placeholder of a device variable.
struct Misuse {
  const clang::VarDecl *Variable = nullptr;
  /// The first use, which the warning tells of.
  Value Pointer;
  Site At;
  const api::Function *Entry = nullptr;
  bool Reads = false, Writes = false;
  /// It goes where an address on the device is needed.
  bool NeedsAddress = false;
  bool Releases = false;
  /// A helper also uses it as a symbol.
  bool IsAlsoSymbol = false;
};
using Misuses = llvm::MapVector<const clang::Expr *, Misuse>;

/// By the expression to blame.
Misuses misuses(const Unit &Code);

std::optional<Fix> repairMisuse(const Unit &Code, const clang::Expr &Culprit,
                                const Misuse &Use, const Misuses &All);

} // namespace cuda_tidy
