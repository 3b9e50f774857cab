#include "checks/kernels/Expected.h"
#include "checks/models/Devices.h"
#include "checks/syntax/Skipped.h"
#include "checks/verdict/Wrapping.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr Wide UsualBlock = 256, UsualSide = 16;
/// Buffers are kept below this, so that no ordinary size overflows.
constexpr Wide LargestBuffer = Wide{1} << 26;

llvm::SmallVector<const Term *> conditionsOf(const Question &Asked) {
  llvm::SmallVector<const Term *> All(Asked.Given.begin(), Asked.Given.end());
  for (const BranchCondition &Taken : branches(Asked.Path))
    if (Taken.Condition)
      All.push_back(Taken.Condition);
  return All;
}

/// A multiple of the small odd numbers in the terms, such as 3 for RGB.
Wide oddFactorsOf(llvm::ArrayRef<const Term *> All) {
  int64_t Multiple = 1;
  for (const Term *Each : All)
    Each->any([&](const Term &Part) {
      if (Part.is(BO_Mul))
        for (const Term *Factor : {Part.Left, Part.Right})
          if (Factor->Known > 2 && Factor->Known < 1024 && Multiple < 1024)
            Multiple = std::lcm(
                Multiple,
                *Factor->Known >> llvm::countr_zero(uint64_t(*Factor->Known)));
      return false;
    });
  return Multiple;
}

bool isHalved(const Term &Symbol, llvm::ArrayRef<const Term *> In) {
  return llvm::any_of(In, [&](const Term *Each) {
    return Each->any([&](const Term &Part) {
      return ((Part.is(BO_Div) && Part.Right->Known == 2) ||
              (Part.is(BO_Shr) && Part.Right->Known == 1)) &&
             &Part.Left->bare() == &Symbol;
    });
  });
}

/// Whether the path runs only for an input that is negative, or overflows.
bool needsOddInput(const Witness &Values, const Witness &Chosen) {
  return llvm::any_of(Values, [&](const auto &Each) {
    return Each.first->has(Origin::Parameter | Origin::Outside) &&
           !Chosen.count(Each.first) &&
           (Each.second < 0 || Each.second > LargestBuffer);
  });
}

/// What the host knows on the way to a launch. Launches share most of that.
class HostRanges {
public:
  Ranges along(PathCondition Path) {
    return Known.along(Path, [](Ranges &Assumed, const Term &Condition) {
      if (!Condition.has(Origin::Thread))
        Assumed.assume(Condition);
    });
  }

private:
  PathRanges Known;
};

} // namespace

Expected::Expected(const Unit &Code, const Pass &Through)
    : Code(Code), Through(Through) {
  OnHost = Code.Index.derived<HostRanges>().along(Through.Started->At.Path);
  const Geometry &Threads = Through.threads();
  llvm::SmallSetVector<const Term *, 32> Sizes;
  Sizes.insert_range(Threads.GridDim);
  Sizes.insert_range(Threads.BlockDim);
  Sizes.insert(Threads.SharedBytes);
  for (const Value &Argument : Through.Started->Arguments)
    Sizes.insert(Argument.Target ? Argument.Target->Size : Argument.Amount);
  for (const Term *Size : Sizes)
    findDefaults(Size);
  // A number that sizes are computed from is no switch, though it also chooses.
  for (size_t Next = 0; !Defaults.empty() && Next < Sizes.size(); ++Next)
    if (const Term *Part = Sizes[Next]) {
      Defaults.erase(Part);
      Sizes.insert(Part->Left);
      Sizes.insert(Part->Right);
    }
  chooseScale();
  for (const Term *Size : Threads.GridDim)
    findRoundedUp(*Size);

  auto Add = [&](Scenario::Chooser Choose) {
    Bases.emplace_back(Code.Numbers, OnHost, std::move(Choose));
  };
  if (!Defaults.empty())
    Add([this](const Term &Symbol) {
      auto Found = Defaults.find(&Symbol);
      return Found != Defaults.end() ? Found->second : ordinary(Symbol, false);
    });
  Add([this](const Term &Symbol) { return ordinary(Symbol, true); });
  // An assertion may rule the uneven size out.
  if (!Ragged.empty())
    Add([this](const Term &Symbol) { return ordinary(Symbol, false); });
}

/// As in `argc > 1 ? atoi(argv[1]) : 1000`. Intent: a zero is no default, but
/// what a count holds until the input has been read.
void Expected::findDefaults(const Term *Number) {
  if (!Number || !Number->has(Origin::Outside))
    return;
  Number->any([&](const Term &Part) {
    if (Part.Is != Term::Select || Part.Condition->From != Origin::Outside)
      return false;
    auto Symbols = Part.Condition->symbols();
    const Term &Switch = *Symbols.front();
    if (Symbols.size() != 1 || Part.Left->mentions(Switch) ||
        Part.Right->mentions(Switch))
      return false;
    for (Wide Value : {1, 0})
      if (evaluate(Part, {{&Switch, Value}}).value_or(0))
        Defaults.try_emplace(&Switch, Value);
    return false;
  });
}

void Expected::chooseScale() {
  llvm::SmallPtrSet<const Term *, 8> Sizes;
  for (const Access *Use : Through.Accesses)
    if (const Region *Memory = Use->Pointer.region();
        Memory && Memory->Size && !Memory->Size->Known)
      Sizes.insert(Memory->Size);
  for (auto Scale :
       {std::pair(1024, 1000), std::pair(256, 200), std::pair(32, 24)}) {
    std::tie(Whole, Uneven) = Scale;
    if (llvm::all_of(Sizes, [&](const Term *Size) {
          Witness Values;
          for (const Term *Symbol : Size->symbols())
            Values[Symbol] = std::clamp(ordinary(*Symbol, false),
                                        Symbol->Range.Lo, Symbol->Range.Hi);
          // A conversion may have cut a large product down.
          return evaluate(*Size, Values).value_or(LargestBuffer) <
                     LargestBuffer &&
                 !Size->any([&](const Term &Part) {
                   return Part.is(BO_Mul) && !Part.Known &&
                          evaluate(Part, Values) > INT32_MAX;
                 }) &&
                 !wrapsAround(*Size, Values);
        }))
      return;
  }
}

/// Intent: a program that rounds its grid up expects sizes that need it.
void Expected::findRoundedUp(const Term &Grid) {
  Scenario Even(Code.Numbers, OnHost,
                [this](const Term &Symbol) { return ordinary(Symbol, false); });
  Grid.any([&](const Term &Part) {
    if (Part.Known || !(Part.is(BO_Rem) || Part.is(BO_Div) || Part.is(BO_Shr)))
      return false;
    const Term *Divisor =
        Part.is(BO_Shr)
            ? Code.Numbers.binary(BO_Shl, Code.Numbers.constant(1), Part.Right)
            : Part.Right;
    const Term *Rest =
        Even.apply(Code.Numbers.binary(BO_Rem, Part.Left, Divisor));
    const Term *By = Even.apply(Divisor);
    // What was added to round up is left over when the size is even.
    if (Part.is(BO_Rem) || (Rest->Known && By->Known && Rest->Known != 0))
      expectAnyValueOf(*Part.Left, Origin::Parameter | Origin::Outside);
    return false;
  });
}

void Expected::expectAnyValueOf(const Term &Size, Origin From) {
  for (const Term *Symbol : Size.symbols())
    if (Symbol->hasOnly(From))
      Ragged.insert(Symbol);
}

Wide Expected::ordinary(const Term &Symbol, bool MayBeRagged) const {
  const Geometry::Triple &Block = Through.threads().BlockDim;
  if (!Defaults.count(&Symbol))
    for (auto [Axis, Size] : llvm::enumerate(Block))
      if (&Size->bare() == &Symbol ||
          (Size->bare().Is == Term::Select && Size->mentions(Symbol)))
        return !Through.hasLaunch()   ? (Axis ? 1 : UsualBlock)
               : Block[1]->Known == 1 ? UsualBlock
                                      : UsualSide;
  return MayBeRagged && Ragged.contains(&Symbol) ? Uneven : Whole;
}

Scenario Expected::withBlock(std::array<Wide, 3> Sizes) const {
  return {Code.Numbers, OnHost, [this, Sizes](const Term &Symbol) {
            if (auto Found = Defaults.find(&Symbol); Found != Defaults.end())
              return Found->second;
            // An index that is data stays inside its row of an array.
            if (Through.dependsOnData(Symbol))
              return Wide{1};
            for (auto [Size, Given] :
                 llvm::zip(Through.threads().BlockDim, Sizes))
              if (&Size->bare() == &Symbol)
                return Given;
            return ordinary(Symbol, true);
          }};
}

/// The unknowns that conditions link to the violation.
llvm::SmallVector<const Term *>
Expected::unknownsOf(const Question &Asked) const {
  llvm::SmallSetVector<const Term *, 8> Linked;
  Linked.insert_range(Asked.Violation->symbols());
  // It has folded to a constant if it holds in every later round of a loop.
  if (Linked.empty())
    for (const BranchCondition &Taken :
         branches(Asked.Path, Through.Started->At.Path))
      if (Taken.Rounds)
        Linked.insert(Taken.Rounds->Count);
  std::vector<llvm::SmallVector<const Term *, 4>> Rest;
  for (const Term *Condition : conditionsOf(Asked))
    Rest.push_back(Condition->symbols());
  for (size_t Before = 0;
       std::exchange(Before, Linked.size()) != Linked.size();)
    for (const auto &Symbols : Rest)
      if (llvm::any_of(Symbols,
                       [&](const Term *Each) { return Linked.contains(Each); }))
        Linked.insert_range(Symbols);
  return llvm::filter_to_vector(
      Linked, [](const Term *Each) { return !Scenario::isOpen(*Each); });
}

/// Intent: a kernel that tests the size of its block is written for several,
/// and only a launch shows which of them its arrays are meant for.
static bool isForSomeBlocks(const Pass &Through, PathCondition Path) {
  return !Through.hasLaunch() &&
         llvm::any_of(branches(Path), [&](const BranchCondition &Taken) {
           return Taken.Is == BranchCondition::Choice &&
                  !Taken.Condition->has(Origin::Thread) &&
                  llvm::any_of(Through.threads().BlockDim,
                               [&](const Term *Size) {
                                 return Taken.Condition->mentions(*Size);
                               });
         });
}

bool Expected::canAsk(const Question &Asked,
                      llvm::ArrayRef<const Term *> Unknowns) const {
  // Data may be made to keep threads in bounds.
  if (Through.dependsOnData(*Asked.Violation) ||
      llvm::any_of(conditionsOf(Asked), [&](const Term *Condition) {
        return Through.dependsOnData(*Condition) ||
               Condition->has(Origin::Offloading) ||
               (!Unknowns.empty() && Condition->has(Origin::Derived));
      }))
    return false;
  // What a loop has left in a variable is no input.
  if (llvm::any_of(Unknowns,
                   [](const Term *Each) { return Each->has(Origin::Widened); }))
    return false;
  // Callers in view say what the arguments are, each in its own run.
  return !Through.hasLaunch() || !Code.Index.isNamed(*Through.In->Function) ||
         llvm::none_of(Unknowns, [](const Term *Each) {
           return Each->has(Origin::Parameter);
         });
}

std::optional<Witness> Expected::ask(const Question &Asked) const {
  unsigned Exhausted = Code.Verdicts.timesExhausted();
  Answer Given = Code.Verdicts.decide(Asked);
  if (Code.Verdicts.timesExhausted() != Exhausted)
    reportSkipped(Through.kernel());
  // A signed overflow that the fixed values folded away shows only here.
  if (!Given.happens() || !evaluate(*Asked.Violation, Given.Values)
                               .value_or(Asked.Violation->Known.value_or(0)))
    return std::nullopt;
  // The question may have lost coordinates that make no difference to it.
  for (const Term *Axis : llvm::concat<const Term *const>(
           Through.threads().BlockIdx, Through.threads().ThreadIdx))
    Given.Values.try_emplace(Axis, 0);
  return std::move(Given.Values);
}

std::optional<Witness> Expected::within(const Scenario &Values,
                                        Question Asked) const {
  llvm::SmallVector<const Term *> Unknowns = unknownsOf(Asked);
  if (!canAsk(Asked, Unknowns))
    return std::nullopt;
  for (const Term *Symbol : Unknowns)
    Asked.Fixed[Symbol] = Values.valueOf(*Symbol);
  return ask(Asked);
}

std::optional<Witness> Expected::withWrittenValues(Question Asked) const {
  Terms::Substitution Replaced;
  for (auto [Symbol, Value] : Defaults)
    Replaced[Symbol] = Code.Numbers.constant(Value);
  Asked.Fixed = Defaults;
  Asked.Free = Origin::Thread | Origin::Round;
  const Term *Violation = Code.Numbers.substitute(Asked.Violation, Replaced);
  return Violation->Known != 0 && Violation->hasOnly(Asked.Free) &&
                 canAsk(Asked, {})
             ? ask(Asked)
             : std::nullopt;
}

/// For values that rule the path out: whether they do so only by ending a loop
/// of the kernel after its first round. The kernel is right for those.
bool Expected::loopEndsSooner(PathCondition Path, const Witness &Values) const {
  return llvm::any_of(branches(Path, Through.Started->At.Path),
                      [&](const BranchCondition &Taken) {
                        Question FirstRound{Taken.Before};
                        FirstRound.Fixed = Values;
                        return Taken.Rounds &&
                               Code.Verdicts.decide(FirstRound).happens();
                      });
}

/// Intent: two unknowns may be related in a way that the run cannot see, so the
/// violation must not hang on the value of either.
bool Expected::holdsWhenVaried(const Question &Asked, const Term *Limit) const {
  // Values that the path rules out say nothing.
  auto Try = [&](const Witness &Values) -> std::optional<bool> {
    Question Varied = Asked;
    Varied.Fixed = Values;
    if (ask(Varied))
      return true;
    Varied.Violation = nullptr;
    return Code.Verdicts.decide(Varied).Is == Verdict::Refuted
               ? std::nullopt
               : std::optional(false);
  };
  auto With = [&](llvm::ArrayRef<const Term *> Symbols, Wide Number) {
    Witness Values = Asked.Fixed;
    for (const Term *Symbol : Symbols)
      Values[Symbol] =
          std::clamp(Number, OnHost.of(*Symbol).Lo, OnHost.of(*Symbol).Hi);
    return Values;
  };
  auto TryAt = [&](llvm::ArrayRef<const Term *> Symbols, Wide Number) {
    return Try(With(Symbols, Number));
  };
  auto HoldsWhenSmallest = [&](llvm::ArrayRef<const Term *> Symbols) {
    std::optional<bool> Holds;
    for (Wide Small = 1; !Holds && Small < Whole; Small *= 2) {
      Holds = TryAt(Symbols, Small);
      if (!Holds && loopEndsSooner(Asked.Path, With(Symbols, Small)))
        return false;
    }
    return Holds != false && TryAt(Symbols, 0) != false;
  };
  llvm::SmallVector<const Term *> All = conditionsOf(Asked);
  auto IsShared = [&](const Term &Symbol) {
    return Limit && Limit->mentions(Symbol) &&
           llvm::any_of(All, [&](const Term *Condition) {
             return Condition->has(Origin::Thread) &&
                    Condition->mentions(Symbol);
           });
  };
  Witness Smooth = Asked.Fixed;
  Wide Factors = oddFactorsOf(llvm::to_vector(
      llvm::concat<const Term *const>(All, llvm::ArrayRef(Asked.Violation))));
  llvm::SmallVector<const Term *> MayBeTiny;
  Terms::Substitution WithoutLimit;
  if (Limit)
    WithoutLimit[Limit] = Code.Numbers.constant(1);
  const Term *Rest = Code.Numbers.substitute(Asked.Violation, WithoutLimit);
  for (auto [Symbol, Value] : Asked.Fixed) {
    if (Defaults.count(Symbol))
      continue;
    Wide Larger =
        Value + (Value == Uneven || Value == Whole ? 7 * Whole : Value);
    if (TryAt(Symbol, Larger) == false)
      return false;
    // The width of a stencil is halved, and is meant to be odd.
    if (isHalved(*Symbol, All) && TryAt(Symbol, Value | 1) == false)
      return false;
    // A member or a global that sizes the block may equal any other size.
    // It may also be the size of a warp, which the kernel has as a constant.
    if (Symbol->has(Origin::Stored | Origin::Global) && Larger < Whole &&
        (TryAt(Symbol, 8 * Whole) == false ||
         TryAt(Symbol, devices::WarpSize) == false))
      return false;
    // An unknown that only the limit has may be as large as it needs to be,
    // unless it is an input of its own.
    if (Symbol->From != Origin::Outside && Limit && Limit->mentions(*Symbol) &&
        !IsShared(*Symbol) && !Rest->mentions(*Symbol))
      return false;
    if (!IsShared(*Symbol)) {
      if (!HoldsWhenSmallest(Symbol))
        return false;
      MayBeTiny.push_back(Symbol);
    }
    if (Value == Whole)
      Smooth[Symbol] = std::min(Whole * Factors, OnHost.of(*Symbol).Hi);
  }
  // One factor of a product changes little while the others are large.
  return (MayBeTiny.size() < 2 || HoldsWhenSmallest(MayBeTiny)) &&
         (Factors == 1 || Try(Smooth) != false);
}

std::optional<Witness> Expected::withAnySizes(Question Asked,
                                              const Term *Limit) {
  if (isForSomeBlocks(Through, Asked.Path))
    return std::nullopt;
  llvm::SmallVector<const Term *> Unknowns;
  for (Scenario &Values : Bases) {
    if (Values.rangeOf(Asked.Violation, Asked.Path).truth() == false)
      continue;
    Unknowns = unknownsOf(Asked);
    if (!canAsk(Asked, Unknowns))
      return std::nullopt;
    Asked.Fixed.clear();
    for (const Term *Symbol : Unknowns)
      Asked.Fixed[Symbol] = Values.valueOf(*Symbol);
    if (std::optional<Witness> Found = ask(Asked);
        Found && !wrapsAround(*Asked.Violation, *Found) &&
        !needsOddInput(*Found, Asked.Fixed) && holdsWhenVaried(Asked, Limit))
      return Found;
    if (Unknowns.empty())
      break;
  }
  return std::nullopt;
}

} // namespace cuda_tidy
