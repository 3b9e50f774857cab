#include "checks/kernels/Overrun.h"
#include "checks/ir/Polynomial.h"
#include "checks/queries/Buffers.h"
#include "checks/syntax/Types.h"

using namespace clang;

namespace cuda_tidy {
namespace {

const Term *sizeInView(const Pass &Through, const Region &Memory) {
  if (isDynamicShared(Memory))
    return Through.threads().SharedBytes;
  bool IsArray = Memory.Is == Region::Variable &&
                 Memory.Decl->getType()->isConstantArrayType();
  // Pageable memory is wrong at any index.
  return (IsArray || Memory.Is == Region::Allocation) &&
                 Memory.In != Space::Pageable
             ? Memory.Size
             : nullptr;
}

/// Whether the number is a thread's place in the grid, along that axis.
bool isPlace(Terms &Numbers, const Geometry &Threads, size_t Axis,
             const Term &Number, const Term *Times) {
  // A rank has the other axes in it too, even where they have one thread.
  Terms::Substitution Flat;
  for (size_t Each = 0; Each < 3; ++Each) {
    if (Each != Axis && Threads.GridDim[Each]->Known == 1)
      Flat[Threads.BlockIdx[Each]] = Numbers.constant(0);
    if (Each != Axis && Threads.BlockDim[Each]->Known == 1)
      Flat[Threads.ThreadIdx[Each]] = Numbers.constant(0);
  }
  const Term *Own = Numbers.binary(
      BO_Add,
      Numbers.binary(BO_Mul, Threads.BlockIdx[Axis], Threads.BlockDim[Axis]),
      Threads.ThreadIdx[Axis]);
  return Polynomial(*Numbers.substitute(&Number, Flat)) ==
         Polynomial(*Numbers.binary(BO_Mul, Own, Times));
}

/// Intent: a grid that is rounded up from `n` means a buffer of `n` elements,
/// if each thread takes the element of its own index and has not compared that.
const Term *sizeImplied(const Unit &Code, const Pass &Through,
                        const Access &Use) {
  const Geometry &Threads = Through.threads();
  const Value &Pointer = Use.Pointer;
  if (!Through.hasLaunch() || !Pointer.Index || Pointer.Offset ||
      Pointer.Target->Is != Region::Input ||
      llvm::any_of(Through.inKernel(Use.At), [](const BranchCondition &Taken) {
        return Taken.Condition && Taken.Condition->has(Origin::Thread);
      }))
    return nullptr;
  Terms &Numbers = Code.Numbers;
  const Term *Count =
      countRoundedUp(Code, *Threads.GridDim[0], *Threads.BlockDim[0]);

  const Term *Stride = Numbers.constant(Pointer.Stride);
  return Count && isPlace(Numbers, Threads, 0, *Pointer.Index, Stride)
             ? Numbers.binary(BO_Mul, Count, Stride)
             : nullptr;
}

/// The thread's place along that axis, if a test on the way to the access
/// compares just that with the count.
const Term *placeCompared(const Unit &Code, const Pass &Through,
                          const Access &Use, size_t Axis, const Term &Count) {
  const Term *Place = nullptr;
  auto Compares = [&](const Term &Index, const Term &Limit) {
    if (Index.has(Origin::Thread) && &Limit.bare() == &Count.bare() &&
        isPlace(Code.Numbers, Through.threads(), Axis, Index,
                Code.Numbers.constant(1)))
      Place = &Index;
    return Place;
  };
  for (const BranchCondition &Taken : Through.inKernel(Use.At))
    if (Taken.Is == BranchCondition::Choice)
      Taken.Condition->any([&](const Term &Test) {
        return Test.is(BO_LT) && (Compares(*Test.Left, *Test.Right) ||
                                  Compares(*Test.Right, *Test.Left));
      });
  return Place;
}

/// Intent: a guard that compares a thread's place with the count that its grid
/// is rounded up from is there to stop the threads beyond it. One that lets
/// both kinds pass, through `<=` or the wrong connective, is mistaken.
std::optional<Overrun> passesOwnGuard(const Unit &Code, const Pass &Through,
                                      const Access &Use) {
  const Geometry &Threads = Through.threads();
  const Term *Index = Use.Pointer.Index;
  if (!Through.hasLaunch() || !Index || Use.Pointer.Offset ||
      Use.Pointer.Target->Is != Region::Input ||
      Index->any([](const Term &Part) {
        return Part.has(Origin::Thread) && Part.Is == Term::Select;
      }))
    return std::nullopt;
  Terms &Numbers = Code.Numbers;
  for (size_t Axis : {2, 1, 0}) {
    const Term *Count =
        countRoundedUp(Code, *Threads.GridDim[Axis], *Threads.BlockDim[Axis]);
    const Term *Place = Count && Index->mentions(*Threads.BlockIdx[Axis])
                            ? placeCompared(Code, Through, Use, Axis, *Count)
                            : nullptr;
    if (!Place)
      continue;
    const Term *IsWithin = Numbers.binary(BO_LT, Place, Count);
    Ranges OnPath;
    for (const BranchCondition &Taken : Through.inKernel(Use.At))
      if (Taken.Condition)
        OnPath.assume(*Taken.Condition);
    if (OnPath.truth(*IsWithin).has_value())
      continue;
    // The buffer ends where the first thread beyond the count would begin.
    Terms::Substitution Beyond;
    for (const Term *Symbol : Index->symbols())
      if (Symbol->From == Origin::Thread)
        Beyond[Symbol] = Numbers.constant(0);
    Beyond[Threads.ThreadIdx[Axis]] = Numbers.cast(Count, UInt32);
    const Term *Size = Numbers.substitute(Index, Beyond);
    if (!Size->mentions(Count->bare()) && !Count->Known)
      continue;
    Expected Inputs(Code, Through);
    Inputs.expectAnyValueOf(*Count, Origin::Parameter | Origin::Outside |
                                        Origin::Stored);
    Question Asked = leaves(Code, Use, Size);
    if (!Inputs.within(Inputs.scenarios().front(), {Use.At.Path, IsWithin}))
      continue;
    Asked.Given.push_back(Numbers.negation(IsWithin));
    if (std::optional<Witness> Values =
            Inputs.within(Inputs.scenarios().front(), Asked))
      return Overrun{&Use, Size, /*IsSizeImplied=*/true, std::move(*Values)};
  }
  return std::nullopt;
}

/// Intent: a grid that grows with a size expects full blocks, so an array that
/// the thread alone indexes must hold what those need.
std::optional<Witness> inFullBlock(const Pass &Through, Expected &Inputs,
                                   const Access &Use, const Question &Asked) {
  const Geometry &Threads = Through.threads();
  auto IsOfBlock = [&](const Term *Symbol) {
    return llvm::is_contained(Threads.ThreadIdx, Symbol);
  };
  auto SizesGrid = [&](const Term *Symbol) {
    return Symbol->From == Origin::Thread ||
           llvm::any_of(Threads.GridDim, [&](const Term *Size) {
             return Size->any([&](const Term &Part) {
               return Part.is(BO_Div) && Part.Left->mentions(*Symbol);
             });
           });
  };
  if (!Through.hasLaunch() || !isShared(*Use.Pointer.Target) ||
      !llvm::all_of(Threads.BlockDim,
                    [](const Term *Size) { return Size->Known; }) ||
      !llvm::all_of(Asked.Violation->symbols(), IsOfBlock) ||
      Inputs.scenarios().front().rangeOf(Asked.Violation, Asked.Path).truth() ==
          false ||
      llvm::any_of(Through.inKernel(Use.At), [&](const BranchCondition &Taken) {
        return Taken.Condition && Taken.Condition->has(Origin::Thread) &&
               !llvm::all_of(Taken.Condition->symbols(), SizesGrid);
      }))
    return std::nullopt;
  return Inputs.within(Inputs.scenarios().front(), Asked);
}

} // namespace

int64_t Overrun::elementSize() const {
  const Region &Memory = *Use->Pointer.Target;
  if (Memory.Is == Region::Variable && !isDynamicShared(Memory)) {
    const ASTContext &AST = Memory.Decl->getASTContext();
    return std::max<int64_t>(
        sizeOf(AST, AST.getBaseElementType(Memory.Decl->getType())), 1);
  }
  return std::max<int64_t>(
      isa<ArraySubscriptExpr>(Use->At.Stmt) ? 0 : Use->Pointer.Stride,
      *Use->Bytes->Known);
}

const Term *countRoundedUp(const Unit &Code, const Term &Grid,
                           const Term &Block) {
  const Term *Quotient = &Grid.bare();
  // `(n - 1) / b + 1` is `(n - 1 + b) / b`.
  bool AddsOne = Quotient->is(BO_Add) && Quotient->Right->Known == 1;
  if (AddsOne)
    Quotient = &Quotient->Left->bare();
  if (!Quotient->is(BO_Div) ||
      !(Polynomial(*Quotient->Right) == Polynomial(Block)))
    return nullptr;
  const Term *Sum = &Quotient->Left->bare();
  if (Sum->Is == Term::Select && Sum->Right->mentions(*Sum->Left))
    Sum = Sum->Right;
  if (!(AddsOne ? Sum->is(BO_Sub) && Sum->Right->Known == 1
                : Sum->is(BO_Add) || Sum->is(BO_Sub)))
    return nullptr;
  Terms &Numbers = Code.Numbers;
  Polynomial Count(*Numbers.binary(BO_Add, Sum, Numbers.constant(1)));
  if (!AddsOne)
    Count = Count - Polynomial(Block);
  // What is left once the slack is taken off must be what the program wrote.
  const Term *Written = nullptr;
  Sum->any([&](const Term &Part) {
    return &Part != Sum && Polynomial(Part) == Count && (Written = &Part);
  });
  return Written;
}

Question leaves(const Unit &Code, const Access &Use, const Term *Size) {
  Terms &Numbers = Code.Numbers;
  const Term *Offset = offsetOf(Code.Numbers, Use.Pointer);
  Question Asked{
      Use.At.Path,
      Numbers.either(Numbers.binary(BO_GT,
                                    Numbers.binary(BO_Add, Offset, Use.Bytes),
                                    Size),
                     Numbers.binary(BO_LT, Offset, Numbers.constant(0)))};
  for (const Term *Condition : {Use.Guard, Use.Pointer.IfSet})
    if (Condition)
      Asked.Given.push_back(Condition);
  return Asked;
}

std::vector<Overrun> overrunsOf(const Unit &Code, const Pass &Through,
                                Expected &Inputs) {
  std::vector<Overrun> Found;
  llvm::DenseSet<std::pair<const Term *, PathCondition>> Cleared;
  for (const Access *Use : Through.Accesses) {
    const Region *Memory = Use->Pointer.region();
    if (!Memory || !Use->Bytes || Use->Bytes->Known <= 0 || Use->AfterRelease ||
        llvm::any_of(Found, [&](const Overrun &Other) {
          return Other.Use->At.Stmt == Use->At.Stmt;
        }))
      continue;
    const Term *InView = sizeInView(Through, *Memory);
    const Term *Size = InView ? InView : sizeImplied(Code, Through, *Use);
    if (!Size) {
      // One guard is one mistake.
      if (Found.empty())
        if (std::optional<Overrun> Passed = passesOwnGuard(Code, Through, *Use))
          Found.push_back(std::move(*Passed));
      continue;
    }
    Question Asked = leaves(Code, *Use, Size);
    if (Asked.Violation->Known == 0 ||
        Cleared.contains({Asked.Violation, Asked.Path}))
      continue;
    std::optional<Witness> Values = Inputs.withAnySizes(Asked, Size);
    if (!Values)
      Values = inFullBlock(Through, Inputs, *Use, Asked);
    if (Values)
      Found.push_back({Use, Size, !InView, std::move(*Values)});
    else
      Cleared.insert({Asked.Violation, Asked.Path});
  }
  return Found;
}

} // namespace cuda_tidy
