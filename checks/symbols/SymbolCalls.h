// The calls that take a device variable as their symbol.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/Path.h"

namespace cuda_tidy {

struct SymbolCall : api::Call {
  /// The symbol argument, without implicit conversions.
  const clang::Expr *Symbol = nullptr;
  /// It is the C++ overload, which looks up the address of its argument. The C
  /// function looks up the value.
  bool TakesReference = false;
  /// Its events in the log, one for each calling context that reaches it.
  std::vector<const ApiCall *> Events = {};

  /// What the runtime is asked to look up, if the argument spells that.
  std::optional<Path> path() const;
  /// Whether the symbol is written as a string.
  bool isString(const Unit &Code) const;
};

/// Those in host code, in source order.
std::vector<SymbolCall> symbolCalls(const Unit &Code);

/// Whether the call copies to its symbol.
bool isUpload(const api::Function &Entry);
/// The role of the operand that is not the symbol.
api::Role dataRole(const api::Function &Entry);
/// The argument with this role, unless it is left to its default.
const clang::Expr *written(const api::Call &Call, api::Role Wanted);

/// The __device__ or __constant__ variable that a pointer leads into, or null.
const clang::VarDecl *symbolAt(const Value &Pointer);

/// Whether the program copies between the variable and its own placeholder,
/// which makes the placeholder a working host copy.
bool isStagedInPlaceholder(const Unit &Code, const clang::VarDecl &Variable);

} // namespace cuda_tidy
