#include "checks/sizes/CountInOtherFile.h"
#include "checks/ir/Polynomial.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Types.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {

/// Intent: a count with no `sizeof` or division in it, which is just the number
/// of elements in the buffer, was meant for all of it.
static bool countsElements(const Unit &Code, const Access &Use,
                           int64_t Element) {
  return Use.ElementSize && Element > 1 &&
         !Use.Bytes->any([](const Term &Part) {
           return Part.Is == Term::SizeOf || Part.is(BO_Div) || Part.is(BO_Shr);
         }) &&
         Polynomial(*Code.Numbers.binary(BO_Mul, Use.Bytes,
                                         Code.Numbers.constant(Element))) ==
             Polynomial(*Use.Pointer.Target->Size);
}

void findCountsInOtherFiles(const Unit &Code, const Run &In, Warnings &Found) {
  for (const Access &Use : In.Accesses) {
    const Region *Memory = Use.Pointer.region();
    if (!Use.SummedUp || !Use.Bytes || !Use.Call || Use.By == Agent::Host ||
        !Memory || !Memory->Size || Use.Pointer.Offset || Use.Pointer.Index)
      continue;
    int64_t Element = Use.ElementSize;
    if (const auto *Given = dyn_cast<Expr>(Use.At.Stmt); Given && Element == 1)
      Element = sizeOf(Code.AST, pointee(Given->IgnoreParenCasts()->getType()));
    bool IsBeyond =
        (Polynomial(*Use.Bytes) - Polynomial(*Memory->Size)).constant() > 0;
    if ((!IsBeyond && !countsElements(Code, Use, Element)) ||
        !happens(Code, In, Use))
      continue;
    Warning Report{
        Use.Call->getSourceRange(),
        IsBeyond
            ? "this call copies or fills more bytes than its buffer has; it "
              "fails or overruns the buffer"
            : llvm::formatv("this call hands CUDA a number of elements as a "
                            "byte count, but each element takes {0} bytes",
                            Element)
                  .str()};
    noteOrigin(Code, Use.Pointer, Use.At, Report);
    Report.Advice = IsBeyond ? "reduce the count, or enlarge the buffer"
                             : "multiply the count by the size of an element, "
                               "here or in the function";
    Found.push_back(std::move(Report));
  }
}

} // namespace cuda_tidy
