#include "checks/sizes/KernelUse.h"

using namespace clang;

namespace cuda_tidy {

bool kernelsStayWithin(const Unit &Code, const Run &In, const Region &Memory) {
  Terms &Numbers = Code.Numbers;
  bool IsIndexed = false;
  for (const Access &Use : In.accessesTo(&Memory)) {
    if (!Use.Launch)
      continue;
    if (!Memory.Size || !Use.Bytes || !Use.Pointer.IsExact)
      return false;
    IsIndexed |= Use.Pointer.Index != nullptr;
    const Term *End =
        Numbers.binary(BO_Add, offsetOf(Numbers, Use.Pointer), Use.Bytes);
    Question Leaves{Use.At.Path, Numbers.binary(BO_GT, End, Memory.Size)};
    // A buffer that the launch outnumbers, and one that it does not.
    for (Wide Count : {16, 4096}) {
      for (const Term *Unknown : Memory.Size->symbols())
        Leaves.Fixed[Unknown] = Count;
      if (Code.Verdicts.decide(Leaves).Is != Verdict::Refuted)
        return false;
    }
  }
  return IsIndexed;
}

bool isDividedForLaunch(const Run &In, const Term &Amount,
                        int64_t ElementSize) {
  auto Divides = [&](const Term *Number) {
    return Number && Number->any([&](const Term &Part) {
      return Part.is(BO_Div) && &Part.Left->bare() == &Amount.bare() &&
             Part.Right->Known == ElementSize;
    });
  };
  return llvm::any_of(In.Launches, [&](const Launch &Started) {
    const Geometry &Threads = *Started.Threads;
    if (llvm::none_of(Started.Arguments, [&](const Value &Given) {
          return Given.Amount && &Given.Amount->bare() == &Amount.bare();
        }))
      return false;
    // A grid of one block has lost the shape of its division, but not the
    // result.
    std::optional<int64_t> Block = Threads.BlockDim[0]->Known;
    return llvm::any_of(Threads.GridDim, Divides) ||
           (Amount.Known > Block && Threads.GridDim[0]->Known == 1 &&
            *Amount.Known % ElementSize == 0 &&
            Block >= *Amount.Known / ElementSize &&
            Block < 2 * (*Amount.Known / ElementSize));
  });
}

} // namespace cuda_tidy
