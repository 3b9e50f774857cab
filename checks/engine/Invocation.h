// A call, construction, destruction or launch, with its operands evaluated.
#pragma once

#include "checks/ir/Values.h"
#include "clang/AST/ExprCXX.h"

namespace cuda_tidy {

struct Invocation {
  struct Operand {
    /// Null for an operand that the source does not spell.
    const clang::Expr *Expr = nullptr;
    Value Is;
  };
  const clang::Stmt *At = nullptr;
  /// Null if it is not known which function runs.
  const clang::FunctionDecl *Callee = nullptr;
  /// The address of the object of a method.
  Operand Object;
  llvm::SmallVector<Operand, 4> Arguments = {};

  const clang::Expr *expr() const { return llvm::dyn_cast<clang::Expr>(At); }
  Value argument(size_t Position) const {
    return Position < Arguments.size() ? Arguments[Position].Is : Value();
  }
  /// The parameter's type, or the argument's where there is no parameter.
  clang::QualType typeAt(size_t Position) const;
};

} // namespace cuda_tidy
