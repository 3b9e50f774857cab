// Floating numbers, as far as sizes and conditions need them: constants, and
// quotients of integers such as `n / 256.0`. Rounding in a quotient is ignored.
#pragma once

#include "checks/ir/Term.h"

namespace cuda_tidy::reals {

const Term *fromInteger(Terms &Numbers, const Term &Integer);
const Term *toInteger(Terms &Numbers, const Term &Real, IntType To);
/// Rounds a constant to `float`.
const Term *narrowed(Terms &Numbers, const Term &Real);
/// An arithmetic operator gives a floating number, a comparison a condition.
const Term *compute(Terms &Numbers, clang::BinaryOperatorKind Operator,
                    const Term &Left, const Term &Right);
/// `ceil`, or `floor`.
const Term *rounded(Terms &Numbers, const Term &Real, bool Up);

} // namespace cuda_tidy::reals
