// Where an expression stands, and when it is evaluated.
#pragma once

#include "checks/syntax/SideEffects.h"

namespace cuda_tidy {

/// Whether nothing uses the value of the expression.
bool isDiscarded(const ParsedUnit &Code, const clang::Expr &Value);

/// A statement as the user sees it. A use of a macro is one statement.
struct Statement {
  const clang::Stmt *Node;
  const clang::Stmt *Parent;
  /// In the file, with the semicolon.
  clang::CharSourceRange Range;
};
/// The innermost statement that is or holds Inside. For the condition of an
/// `if` or a loop, that is the whole `if` or loop.
std::optional<Statement> statementOf(const ParsedUnit &Code,
                                     const clang::Stmt &Inside);

/// Whether code placed before statementOf(Part) runs exactly when Part does,
/// and sees the same variables with the same values. Not so after `&&`, in a
/// loop's condition, or after another effect of the same statement.
bool canHoist(const ParsedUnit &Code, const clang::Expr &Part);

/// Whether it lies in a branch of an `if` or a `?:` that a constant rules out.
bool isRuledOut(const ParsedUnit &Code, const clang::Stmt &Inside);

/// The innermost loop that evaluates Inside in each round, or null.
const clang::Stmt *enclosingLoop(const ParsedUnit &Code,
                                 const clang::Stmt &Inside);

} // namespace cuda_tidy
