// OpenMP directives and conditional code. The parser sees neither, so they are
// read from the text.
#pragma once

#include "checks/edit/Editor.h"

namespace cuda_tidy {

/// A `#pragma omp`.
struct OpenMPDirective {
  clang::CharSourceRange Range;
  /// Its identifiers outside parentheses: the constructs, then the clauses.
  llvm::SmallVector<llvm::StringRef> Words;
  /// Those within parentheses, each after the clause that it belongs to.
  llvm::SmallVector<std::pair<llvm::StringRef, llvm::StringRef>> Arguments;

  bool has(llvm::StringRef Word) const {
    return llvm::is_contained(Words, Word);
  }
  /// Whether the next statement must be a loop.
  bool needsLoop() const;
  /// Whether it is an action of its own, as a barrier is.
  bool standsAlone() const;
};

/// The directives between the statement and the code before it.
llvm::ArrayRef<OpenMPDirective> directivesAbove(const Unit &Code,
                                                const clang::Stmt &Below);

/// The directives that govern code placed right before Near.
llvm::SmallVector<const OpenMPDirective *>
directivesAround(const Unit &Code, const clang::Stmt &Near);

/// Whether code placed there may use only the variables that a clause lists.
bool restrictsVariables(const Unit &Code, const clang::Stmt &Near);

/// Lets the directives on and in Top share the variable New as they do Old.
void shareInDirectives(Editor &Edit, const clang::Stmt &Top,
                       const clang::Expr &Old, llvm::StringRef New);

/// Whether a branch of an `#if` in the text names the entity and was skipped.
bool isNamedInSkippedCode(const Unit &Code, const clang::NamedDecl &Entity,
                          clang::SourceRange Text);
/// Likewise for any variable or field of the expression.
bool isNamedInSkippedCode(const Unit &Code, const clang::Expr &Names,
                          clang::SourceRange Text);

} // namespace cuda_tidy
