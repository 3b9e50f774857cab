// Operators and conversions on numbers and pointers.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Arithmetic : Component {
public:
  using Component::Component;

  Value evaluateUnary(const clang::UnaryOperator &Operation);
  Value evaluateBinary(const clang::BinaryOperator &Operation);
  Value convert(const clang::CastExpr &Cast, Value Operand);
  /// Between arithmetic types; other values pass unchanged.
  Value convert(Value Operand, clang::QualType From, clang::QualType To);
  /// The pointer moved by a number of elements of this many bytes.
  Value advance(Value Pointer, const Value &Count, int64_t Size);
  const Term *termOf(const Value &Scalar);
  const Term *conditionOf(const clang::Expr *Test);

private:
  Value compute(clang::BinaryOperatorKind Operator, const Value &Left,
                clang::QualType LeftType, const Value &Right,
                clang::QualType RightType);
  /// What `Left op= Right` stores.
  Value update(clang::BinaryOperatorKind Operator, const Value &Left,
               clang::QualType LeftType, clang::QualType ComputedIn,
               const Value &Right, clang::QualType RightType);
  Value compare(clang::BinaryOperatorKind Operator, const Value &Left,
                const Value &Right, clang::QualType Type);
};

} // namespace cuda_tidy
