#include "checks/verdict/Wrapping.h"

using namespace clang;

namespace cuda_tidy {

bool wrapsAround(const Term &Number, const Witness &Values) {
  return Number.any([&](const Term &Part) {
    if (!Part.is(BO_Mul) || Part.Type.Bits != Int32.Bits)
      return false;
    std::optional<Wide> A = evaluate(*Part.Left, Values),
                        B = evaluate(*Part.Right, Values);
    return A && B && std::max(*A, *B) <= LargestFactor &&
           !Part.Type.range().contains(*A * *B);
  });
}

} // namespace cuda_tidy
