// How and where a variable is named.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/Path.h"

namespace cuda_tidy {

/// One place that names a variable.
struct Mention {
  enum Form : uint8_t {
    Unevaluated, ///< Under sizeof or the like.
    Read,
    Write,
    Update,   ///< `+=`, `++` or an atomic function.
    AsSymbol, ///< The symbol argument of By.
    Escape,   ///< Its address is taken, or a reference is bound to it.
  };
  Form Is;
  const clang::Expr *Name;
  /// The element or field that is used.
  const clang::Expr *Part;
  /// The operator or the call that uses it.
  const clang::Stmt *By;
  /// Null outside functions.
  const clang::FunctionDecl *In;

  /// Whether the device may evaluate it.
  bool isForDevice() const { return !In || Declarations::isForDevice(*In); }
};

/// Every mention, except in templates that have an instance.
std::vector<Mention> mentionsOf(const Unit &Code,
                                const clang::VarDecl &Variable);

/// Whether its name stands in code that this pass did not parse, or in a
/// string that may be given as a symbol.
bool mayHaveUnseenMentions(const Unit &Code, const clang::VarDecl &Global);

} // namespace cuda_tidy
