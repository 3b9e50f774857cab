#include "tool/driver/Statistics.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cuda_tidy {

constexpr size_t FunctionsNamed = 5;

void printSight(ArrayRef<Outcome> Outcomes, raw_ostream &OS) {
  // A header's pointer counts once, and is known if any unit knows it.
  std::map<std::tuple<StringRef, unsigned, unsigned>, const TracedPointer *>
      All;
  for (const Outcome &O : Outcomes)
    for (const auto &Pass : O.Passes)
      for (const TracedPointer &P : Pass->Pointers)
        if (const TracedPointer *&Best = All[{P.File, P.Offset, P.Position}];
            !Best || P.IsKnown)
          Best = &P;
  if (All.empty())
    return;
  size_t Known = 0;
  std::map<StringRef, size_t> Lost;
  for (const TracedPointer *P : make_second_range(All))
    ++(P->IsKnown ? Known : Lost[P->Function]);
  OS << formatv("The memory of {0} of {1} pointers in launches and copies is "
                "known ({2}%).\n",
                Known, All.size(), 100 * Known / All.size());
  std::vector<std::pair<StringRef, size_t>> Rows(Lost.begin(), Lost.end());
  llvm::sort(Rows, [](const auto &A, const auto &B) {
    return std::tie(B.second, A.first) < std::tie(A.second, B.first);
  });
  for (const auto &[Function, Count] :
       ArrayRef(Rows).take_front(FunctionsNamed))
    OS << formatv("{0,6}  unknown in {1}\n", Count, Function);
}

} // namespace cuda_tidy
