#include "checks/kernels/Footprint.h"
#include "checks/models/Devices.h"

using namespace clang;

namespace cuda_tidy {

bool isAtomic(const Access &Use) {
  const auto *Call = dyn_cast_if_present<CallExpr>(Use.Call);
  return Call && api::isAtomic(*Call);
}

Wide Footprint::valueOf(const Term &Symbol, int64_t Thread) const {
  for (auto [Index, Count] : llvm::zip(Threads.ThreadIdx, Block)) {
    if (Index == &Symbol)
      return Thread % Count;
    Thread /= Count;
  }
  if (auto Found = Chosen.find(&Symbol); Found != Chosen.end())
    return Found->second;
  return Symbol.From == Origin::Round ? 1 : 0;
}

Footprint::Footprint(const Unit &Code, const Pass &Through, const Access &Use,
                     Scenario &Values, Witness Chosen)
    : Threads(Through.threads()), Size(*Use.Bytes->Known),
      Chosen(std::move(Chosen)) {
  const Term *Offset = offsetOf(Code.Numbers, Use.Pointer);
  // An atomic update is there because threads meet, so data may choose any
  // element.
  if (Through.dependsOnData(*Offset) && !isAtomic(Use))
    return;
  llvm::SmallVector<const Term *> Roots{Offset}, Rounds;
  for (const BranchCondition &Taken : Through.inKernel(Use.At))
    if (Taken.Rounds)
      Rounds.push_back(Taken.Rounds->Count);
    else if (!Through.dependsOnData(*Taken.Condition))
      Roots.push_back(Taken.Condition);
  if (Use.Guard)
    Roots.push_back(Use.Guard);
  for (const Term *Root :
       llvm::concat<const Term *const>(Roots, Threads.BlockDim))
    for (const Term *Symbol : Root->symbols()) {
      // What a loop has left behind depends on how many rounds it made.
      if (Symbol->From == Origin::Round && Symbol->Id >= Threads.FirstTerm &&
          !llvm::is_contained(Rounds, Symbol))
        return;
      if (!Scenario::isOpen(*Symbol))
        Fixed[Symbol] = Values.valueOf(*Symbol);
    }
  int64_t Count = 1;
  for (auto [Axis, Given] : llvm::zip(Block, Threads.BlockDim)) {
    Axis = Values.apply(Given)->Known.value_or(0);
    Count *= std::min(Axis, devices::MaxThreadsPerBlock + 1);
  }
  if (Count > devices::MaxThreadsPerBlock)
    return;

  for (const Term *&Root : Roots)
    Root = Values.apply(Root);
  Evaluator Program(Roots);
  Open.assign(Program.symbols().begin(), Program.symbols().end());
  const Term *Limit = Use.Pointer.Target->Size;
  llvm::SmallVector<Wide, 8> Coordinates(Open.size());
  for (int64_t Thread = 0; Thread < Count; ++Thread) {
    for (auto [Symbol, Value] : llvm::zip(Open, Coordinates))
      Value = valueOf(*Symbol, Thread);
    Program.run(Coordinates);
    std::optional<Wide> At = Program.result(0);
    if (At >= 0 && At < (Limit ? Limit->Range.Hi : INT32_MAX) &&
        llvm::all_of(
            llvm::seq<size_t>(1, Roots.size()),
            [&](size_t Root) { return Program.result(Root).value_or(0) != 0; }))
      Touches.push_back({static_cast<int64_t>(*At), Thread});
  }
  llvm::sort(Touches, [](const Touch &A, const Touch &B) {
    return std::tie(A.Offset, A.Thread) < std::tie(B.Offset, B.Thread);
  });
}

llvm::ArrayRef<Footprint::Touch> Footprint::overlapping(int64_t Offset,
                                                        int64_t Bytes) const {
  auto Before = [&](int64_t End) {
    return llvm::partition_point(
               Touches, [&](const Touch &Each) { return Each.Offset < End; }) -
           Touches.begin();
  };
  return touches()
      .take_front(Before(Offset + Bytes))
      .drop_front(Before(Offset - Size + 1));
}

Witness Footprint::witness(int64_t Thread) const {
  Witness Values = Fixed;
  for (const Term *Symbol :
       llvm::concat<const Term *const>(Open, Threads.ThreadIdx))
    Values[Symbol] = valueOf(*Symbol, Thread);
  return Values;
}

} // namespace cuda_tidy
