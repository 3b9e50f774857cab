#include "checks/ir/Excess.h"
#include "checks/ir/Polynomial.h"

using namespace clang;

namespace cuda_tidy {

static bool isPositive(const Term &Part, const Term &More) {
  if (Part.Known)
    return *Part.Known > 0;
  if (Part.is(BO_Add) || Part.is(BO_Mul))
    return isPositive(*Part.Left, More) && isPositive(*Part.Right, More);
  return !Part.is(BO_Sub) && More.mentions(Part);
}

bool isLargerByForm(Terms &Numbers, const Term &More, const Term &Less) {
  return isPositive(*(Polynomial(More) - Polynomial(Less)).toTerm(Numbers),
                    More);
}

} // namespace cuda_tidy
