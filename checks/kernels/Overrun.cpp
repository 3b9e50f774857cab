#include "checks/kernels/Overrun.h"
#include "checks/ir/Polynomial.h"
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
  const Term *Own = Numbers.binary(
      BO_Add, Numbers.binary(BO_Mul, Threads.BlockIdx[0], Threads.BlockDim[0]),
      Threads.ThreadIdx[0]);
  const Term *Stride = Numbers.constant(Pointer.Stride);
  return Count && Polynomial(*Pointer.Index) ==
                      Polynomial(*Numbers.binary(BO_Mul, Own, Stride))
             ? Numbers.binary(BO_Mul, Count, Stride)
             : nullptr;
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
    if (!Size)
      continue;
    Question Asked = leaves(Code, *Use, Size);
    if (Asked.Violation->Known == 0 ||
        Cleared.contains({Asked.Violation, Asked.Path}))
      continue;
    if (std::optional<Witness> Values = Inputs.withAnySizes(Asked, Size))
      Found.push_back({Use, Size, !InView, std::move(*Values)});
    else
      Cleared.insert({Asked.Violation, Asked.Path});
  }
  return Found;
}

} // namespace cuda_tidy
