// Decides whether a copy or a fill is given a pointer in place of its buffer.
#pragma once

#include "checks/queries/Buffers.h"

namespace cuda_tidy {

/// One end of a copy or a fill.
struct CopyEnd {
  const ApiCall::Operand *Operand = nullptr;
  /// The argument where the program spells it.
  Site Written;
  /// The same without casts.
  const clang::Expr *Bare = nullptr;
  /// What it points to; null if it is untyped.
  clang::QualType Object;
  bool IsMistaken = false;

  /// The `x` of `&x`.
  const clang::Expr *addressed() const {
    const auto *Address = llvm::dyn_cast<clang::UnaryOperator>(Bare);
    return Address && Address->getOpcode() == clang::UO_AddrOf
               ? Address->getSubExpr()
               : nullptr;
  }
  bool pointsToPointer() const {
    return !Object.isNull() && Object->isObjectPointerType();
  }
  /// What the program means to copy.
  clang::QualType data() const {
    return IsMistaken && pointsToPointer() ? Object->getPointeeType() : Object;
  }
};

CopyEnd endOf(const Unit &Code, const ApiCall &Call,
              const ApiCall::Operand *Operand);

/// The ends that name a pointer or a container where its buffer was meant.
llvm::SmallVector<CopyEnd, 2> mistakenEnds(const Unit &Code, const Run &In,
                                           const ApiCall &Call);

} // namespace cuda_tidy
