#include "checks/ir/Operations.h"
#include "checks/ir/Polynomial.h"

namespace cuda_tidy {

static bool mayBeEqual(const Term *A, const Term *B) {
  return A == B ||
         (!A->Range.meet(B->Range).isEmpty() &&
          (Polynomial(*A) - Polynomial(*B)).constant().value_or(0) == 0);
}

bool Lane::mayBe(const Lane &Other) const {
  if (Is > Other.Is)
    return Other.mayBe(*this);
  if (Other.Is >= Host || IsEvent != Other.IsEvent)
    return *this == Other;
  switch (Is) {
  case Legacy:
  case PerThread:
    return Other.Is == Is || (Other.Is == Given && Other.Blocks != false);
  case Created:
    return Other.Is == Given
               ? Handle->EscapesAt.has_value()
               : Handle == Other.Handle && mayBeEqual(Element, Other.Element);
  default:
    return true;
  }
}

bool Lane::mayCover(const Lane &Other) const {
  return mayBe(Other) || (mayBe({Legacy}) && !Other.IsEvent &&
                          Other.Is < Host && Other.Blocks != false);
}

bool Operation::repeats(const Operation &Other) const {
  return At.Stmt == Other.At.Stmt && Touches == Other.Touches &&
         llvm::equal(
             Operands, Other.Operands, [](const Value &A, const Value &B) {
               // A struct is a new copy each time.
               if (A.Target && A.Target->Is == Region::Temporary)
                 return false;
               return A.Is != Value::Unknown && A.IsExact &&
                      std::tie(A.Is, A.Target, A.Offset, A.Index, A.Amount) ==
                          std::tie(B.Is, B.Target, B.Offset, B.Index, B.Amount);
             });
}

} // namespace cuda_tidy
