#include "checks/kernels/ReplayValues.h"
#include "checks/models/Devices.h"

using namespace clang;

namespace cuda_tidy {

/// For what the witness leaves open, the first of these that suits the launch.
constexpr Wide OrdinaryValues[] = {256, 64, 16, 4, 2, 1, 0};
constexpr Wide ModestBuffer = Wide{1} << 28;

ReplayValues::ReplayValues(const Pass &Through, Witness Given)
    : Through(Through), Given(std::move(Given)) {
  for (bool MustBeModest : {true, false})
    for (Wide Each : OrdinaryValues) {
      Ordinary = Each;
      if (reachesLaunch() && (!MustBeModest || isModestLaunch()))
        return;
    }
  Ordinary = OrdinaryValues[0];
}

bool ReplayValues::reachesLaunch() const {
  return llvm::none_of(
      branches(Through.Started->At.Path), [&](const BranchCondition &Taken) {
        return Taken.Condition && Taken.Condition->hasOnly(Origin::Parameter) &&
               of(Taken.Condition) == 0;
      });
}

bool ReplayValues::isModestLaunch() const {
  const Geometry &Threads = Through.threads();
  Wide Count = 1;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    Count *= of(Threads.BlockDim[Axis]).value_or(0);
    Wide Blocks = of(Threads.GridDim[Axis]).value_or(0);
    if (Blocks < 1 || Blocks > devices::MaxGridDim[Axis])
      return false;
  }
  return Count >= 1 && Count <= devices::MaxThreadsPerBlock &&
         llvm::all_of(Through.Accesses, [&](const Access *Use) {
           return offset(Use->Pointer, true).value_or(0) < ModestBuffer;
         });
}

Wide ReplayValues::valueOf(const Term &Symbol, bool InLastThread) const {
  const Geometry &Threads = Through.threads();
  if (InLastThread)
    for (auto [Index, Size] :
         llvm::zip(llvm::concat<const Term *const>(Threads.BlockIdx,
                                                   Threads.ThreadIdx),
                   llvm::concat<const Term *const>(Threads.GridDim,
                                                   Threads.BlockDim)))
      if (Index == &Symbol)
        return std::max<Wide>(of(Size).value_or(1), 1) - 1;
  if (auto Found = Given.find(&Symbol); Found != Given.end())
    return Found->second;
  // A kernel with no launch in view gets one row of threads.
  bool IsFurtherAxis =
      !Through.hasLaunch() &&
      (llvm::is_contained(Threads.GridDim, &Symbol) ||
       llvm::is_contained(llvm::drop_begin(Threads.BlockDim), &Symbol));
  Wide Chosen = Symbol.has(Origin::Thread | Origin::Status) ? 0
                : IsFurtherAxis || Symbol.has(PerElement)   ? 1
                                                            : Ordinary;
  return std::clamp(Chosen, Symbol.Range.Lo, Symbol.Range.Hi);
}

std::optional<Wide> ReplayValues::compute(const Term &Number,
                                          bool InLastThread) const {
  Witness All;
  for (const Term *Symbol : Number.symbols())
    All[Symbol] = valueOf(*Symbol, InLastThread);
  return evaluate(Number, All);
}

std::optional<Wide> ReplayValues::of(const Term *Number) const {
  return Number ? compute(*Number, false) : std::nullopt;
}

std::optional<Wide> ReplayValues::unwrapped(const Term &Number,
                                            bool InLastThread) const {
  if (Number.Is == Term::Cast && Number.Type.Bits >= Int32.Bits)
    return unwrapped(*Number.Left, InLastThread);
  if (!Number.is(BO_Add) && !Number.is(BO_Sub) && !Number.is(BO_Mul))
    return compute(Number, InLastThread);
  std::optional<Wide> Left = unwrapped(*Number.Left, InLastThread),
                      Right = unwrapped(*Number.Right, InLastThread);
  if (!Left || !Right || !Int64.range().contains(*Left) ||
      !Int64.range().contains(*Right))
    return std::nullopt;
  return cuda_tidy::compute(Number.Operator, *Left, *Right, Int64);
}

std::optional<Wide> ReplayValues::offset(const Value &Pointer,
                                         bool InLastThread) const {
  std::optional<Wide> Index =
      Pointer.Index ? unwrapped(*Pointer.Index, InLastThread) : 0;
  return Index ? std::optional(*Index + Pointer.Offset) : std::nullopt;
}

Wide ReplayValues::ofField() const {
  Wide Largest = 0;
  for (auto [Symbol, Value] : Given)
    if (Symbol->has(Origin::Stored))
      Largest = std::max(Largest, Value);
  return std::max(Largest, Ordinary);
}

/// Oldest first, which is the order of the parameters.
std::vector<const Term *> ReplayValues::parameterSymbols() const {
  const Geometry &Threads = Through.threads();
  llvm::SmallPtrSet<const Term *, 8> Found;
  llvm::SmallPtrSet<PathCondition, 16> Walked;
  auto Add = [&](const Term *Number) {
    if (Number && Number->has(Origin::Parameter))
      for (const Term *Symbol : Number->symbols())
        if (Symbol->From == Origin::Parameter)
          Found.insert(Symbol);
  };
  auto AddUse = [&](const Value &Used, PathCondition Path) {
    Add(Used.Amount);
    Add(Used.Index);
    for (; Path && Walked.insert(Path).second; Path = Path->Before)
      Add(Path->Condition);
  };
  const Run &In = *Through.In;
  for (const Launch &Started : In.Launches) {
    AddUse({}, Started.Threads->Placed);
    Add(Started.Threads->SharedBytes);
    for (const Value &Argument : Started.Arguments)
      AddUse(Argument, Started.At.Path);
  }
  for (const ApiCall &Call : In.Calls)
    for (const ApiCall::Operand &Each : Call.Operands)
      AddUse(Each.Is, Call.At.Path);
  for (const Access &Use :
       llvm::concat<const Access>(In.Accesses, In.LocalAccesses))
    AddUse(Use.Pointer, Use.At.Path);
  for (const Barrier &Wait : In.Barriers)
    AddUse({}, Wait.At.Path);
  if (!Through.hasLaunch())
    for (const Term *Size :
         llvm::concat<const Term *const>(Threads.GridDim, Threads.BlockDim))
      Found.erase(Size);
  std::vector<const Term *> Sorted(Found.begin(), Found.end());
  llvm::sort(Sorted,
             [](const Term *A, const Term *B) { return A->Id < B->Id; });
  return Sorted;
}

std::optional<Wide>
ReplayValues::ofParameter(const ParmVarDecl &Parameter) const {
  llvm::SmallVector<const ParmVarDecl *> Used;
  for (const ParmVarDecl *Each : Through.In->Function->parameters())
    if (Each->getType()->isIntegralOrEnumerationType() && Each->isReferenced())
      Used.push_back(Each);
  std::vector<const Term *> Symbols = parameterSymbols();
  if (Symbols.size() == Used.size()) {
    for (auto [Each, Symbol] : llvm::zip(Used, Symbols))
      if (Each == &Parameter)
        return of(Symbol);
    return 0;
  }
  // Some parameter left no trace in the log, so only one value for all is safe.
  std::optional<Wide> Common;
  for (const Term *Symbol : Symbols)
    if (std::optional<Wide> Own = of(Symbol);
        std::exchange(Common, Own).value_or(*Own) != Own)
      return std::nullopt;
  return Common.value_or(Ordinary);
}

} // namespace cuda_tidy
