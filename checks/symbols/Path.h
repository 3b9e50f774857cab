// A part of a variable, as the source spells it: `grid.rows[i]`.
#pragma once

#include "checks/queries/Check.h"
#include "checks/syntax/Nodes.h"

namespace cuda_tidy {

struct Path {
  struct Step {
    /// A field, or else an element.
    const clang::FieldDecl *Field = nullptr;
    /// Null for the first element.
    const clang::Expr *Index = nullptr;
    /// The index moves a pointer past objects of this type, as in `p + i`.
    bool IsArithmetic = false;
    clang::QualType Type = {};
  };

  const clang::DeclRefExpr *Root = nullptr;
  llvm::SmallVector<Step, 2> Steps = {};

  const clang::VarDecl &variable() const;
  clang::QualType type() const {
    return Steps.empty() ? Root->getType() : Steps.back().Type;
  }
  /// Whether it certainly has the address of the variable.
  bool isAtStart() const;
  /// The fields on the way, whatever the indices.
  llvm::SmallVector<const clang::FieldDecl *, 2> fields() const;
};

/// The path of an lvalue. It follows no pointer and no reference.
std::optional<Path> pathOf(const clang::Expr &Lvalue);
/// The path of what a pointer expression points to, through casts.
std::optional<Path> pathTo(const clang::Expr &Pointer);

/// The part of Variable that an argument gives a call, by address or by
/// reference.
std::optional<Path> pathPassed(const clang::Expr &Argument,
                               const clang::VarDecl &Variable);

} // namespace cuda_tidy
