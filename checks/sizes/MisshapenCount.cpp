// Byte counts whose factors or terms do not match those of their buffers.
#include "checks/edit/Editor.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/sizes/Lengths.h"
#include "checks/sizes/Sizes.h"
#include "checks/syntax/Nodes.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace cuda_tidy {
namespace {

/// The factor by which Amount exceeds Capacity, if they are otherwise the same.
const Term *extraFactor(const Product &Amount, const Product &Capacity) {
  // Intent: one object or a fixed array is often the limit of a count.
  if (Capacity.Factors.empty() &&
      (Capacity.Sizes.empty() || Capacity.Coefficient == 1))
    return nullptr;
  for (auto [Position, Factor] : llvm::enumerate(Amount.Factors)) {
    Product Without = Amount;
    Without.Factors.erase(Without.Factors.begin() + Position);
    if (Without.over(Capacity) == 1)
      return Factor;
  }
  return nullptr;
}

std::optional<Warning> lackingFactor(const Unit &Code, const Run &In,
                                     const ApiCall &Call,
                                     const Region &Memory) {
  const ApiCall::Operand &Bytes = *byteCountOf(Call);
  const Term *Factor =
      Memory.Size && Bytes.Role == api::Role::Bytes
          ? extraFactor(Product(*Bytes.Is.Amount), Product(*Memory.Size))
          : nullptr;
  // Intent: a program that multiplies by an input expects more than one.
  constexpr Origin Inputs =
      Origin::Parameter | Origin::Outside | Origin::Stored;
  if (!Factor || !Factor->hasOnly(Inputs))
    return std::nullopt;
  const Term *IsSeveral =
      Code.Numbers.binary(BO_LT, Code.Numbers.constant(1), Factor);
  if (!Code.Verdicts.decide({Call.At.Path, IsSeveral, Inputs}).happens() ||
      !happens(Code, In, Call))
    return std::nullopt;
  Warning Found{Bytes.Expr->getSourceRange(),
                llvm::formatv("{0} has a factor that the size of the buffer "
                              "lacks; when that exceeds 1, {1} fails or "
                              "overruns the buffer",
                              quote(Code, *Bytes.Expr), Call.Entry->Name)};
  for (const Buffer &Each : buffersOf(Code, Call))
    if (Each.Pointer.region() == &Memory)
      noteOrigin(Code, Each.Pointer, Call.At, Found);
  Found.Advice = "give both sizes the same factors";
  return Found;
}

/// `count * sizeof(T)`, in either order.
struct Scaled {
  const Expr *Count = nullptr, *Size = nullptr;
};

Scaled asScaled(const Expr &Written) {
  const auto *Times = dyn_cast<BinaryOperator>(Written.IgnoreImpCasts());
  if (Times && Times->getOpcode() == BO_Mul)
    for (auto [Count, Size] : {std::pair(Times->getLHS(), Times->getRHS()),
                               std::pair(Times->getRHS(), Times->getLHS())})
      if (isa<UnaryExprOrTypeTraitExpr>(Size->IgnoreParenImpCasts()))
        return {Count, Size};
  return {};
}

/// `a + b` for `a + b * sizeof(T)`, if that measures an element.
const Term *withoutSize(Terms &Numbers, const Term &Amount, int64_t Element) {
  auto CountOf = [&](const Term &Side) -> const Term * {
    const Term &Times = Side.bare();
    if (Times.is(BO_Mul))
      for (auto [Count, Size] : {std::pair(Times.Left, Times.Right),
                                 std::pair(Times.Right, Times.Left)})
        if (Size->Is == Term::SizeOf && Size->Known == Element)
          return Count;
    return &Side;
  };
  const Term &Sum = Amount.bare();
  if (!Sum.is(BO_Add) && !Sum.is(BO_Sub))
    return nullptr;
  const Term *Count =
      Numbers.binary(Sum.Operator, CountOf(*Sum.Left), CountOf(*Sum.Right));
  return involvesSize(*Count) ? nullptr : Count;
}

/// `a + b * sizeof(T)`, where `a + b` counts the elements.
std::optional<Warning> halfScaledSum(const Unit &Code, const Run &In,
                                     const ApiCall &Call) {
  const ApiCall::Operand &Bytes = *byteCountOf(Call);
  Site Written = defined(Code, beside(Call.At, Bytes.Expr));
  const auto *Sum =
      dyn_cast<BinaryOperator>(expression(Written).IgnoreParenImpCasts());
  if (!Sum || !Sum->isAdditiveOp())
    return std::nullopt;
  Scaled Left = asScaled(*Sum->getLHS()), Right = asScaled(*Sum->getRHS());
  const Scaled &Part = Left.Size ? Left : Right;
  if (!Left.Size == !Right.Size)
    return std::nullopt;
  SmallVector<Buffer, 2> Buffers = buffersOf(Code, Call);
  const Buffer *Typed = llvm::find_if(
      Buffers, [](const Buffer &Each) { return Each.ElementSize > 1; });
  const Term *Count =
      Typed == Buffers.end()
          ? nullptr
          : withoutSize(Code.Numbers, *Bytes.Is.Amount, Typed->ElementSize);
  if (!Count)
    return std::nullopt;
  const Stmt *Evidence =
      countsElements(Code, In, Call, Product(*Count), Typed->ElementSize);
  if (!Evidence || !happens(Code, In, Call))
    return std::nullopt;

  const Expr &Bare = Left.Size ? *Sum->getRHS() : *Sum->getLHS();
  Warning Found{Sum->getSourceRange(),
                llvm::formatv("{0} gets the wrong number of bytes: {1} does "
                              "not multiply {2}, which counts elements too",
                              Call.Entry->Name, quote(Code, *Part.Size),
                              quote(Code, Bare)),
                {{Evidence->getBeginLoc(), "the sum counts elements here"}}};
  Editor Edit(Code);
  auto TermOf = [&](const Scaled &Side, const Expr &Whole) {
    return Edit.text(Side.Size ? *Side.Count : Whole);
  };
  Edit.replace(*Sum, "(" + TermOf(Left, *Sum->getLHS()) + " " +
                         Sum->getOpcodeStr().str() + " " +
                         TermOf(Right, *Sum->getRHS()) + ") * " +
                         Edit.text(*Part.Size));
  Found.Repair = Edit.finish(FixKind::ScaleWholeSum);
  Found.Advice = "put the sum in parentheses";
  Found.Allocation = Call.Allocated ? Call.At.Stmt : nullptr;
  return Found;
}

/// The operands of a chain of one operator.
void flatten(const Expr &Whole, BinaryOperatorKind Operator,
             SmallVectorImpl<const Expr *> &Operands) {
  const auto *Both = dyn_cast<BinaryOperator>(Whole.IgnoreImpCasts());
  if (!Both || Both->getOpcode() != Operator)
    return Operands.push_back(Whole.IgnoreImpCasts());
  flatten(*Both->getLHS(), Operator, Operands);
  flatten(*Both->getRHS(), Operator, Operands);
}

/// Where the variables and macros in a product are defined, without the 2 of a
/// border on both sides.
std::set<SourceLocation> extentsOf(const Unit &Code, const Expr &Whole) {
  SmallVector<const Expr *, 4> Factors;
  flatten(Whole, BO_Mul, Factors);
  std::set<SourceLocation> Extents;
  for (const Expr *Each : Factors)
    if (constantValue(Code.AST, *Each) != 2 || Each->getBeginLoc().isMacroID())
      Extents.insert(isa<DeclRefExpr>(Each)
                         ? entityOf(*Each)->getLocation()
                         : Code.AST.getSourceManager().getSpellingLoc(
                               Each->getBeginLoc()));
  return Extents;
}

/// Where the function moves the pointer by that many of its elements.
const Expr *stepOver(const Unit &Code, const Buffer &Through,
                     const Expr &Count) {
  const VarDecl *Pointer =
      Through.Typed ? namedVariable(expression(Through.Typed)) : nullptr;
  std::set<SourceLocation> Wanted = extentsOf(Code, Count);
  if (!Pointer || Through.ElementSize <= 1 || Wanted.empty())
    return nullptr;
  for (const Expr *Use : Code.Index.uses(Pointer)) {
    const auto *Move =
        dyn_cast_if_present<BinaryOperator>(writtenParent(Code, *Use));
    if (!Move || !Move->getType()->isPointerType() ||
        !Move->getRHS()->getType()->isIntegerType() ||
        !llvm::is_contained({BO_Add, BO_Sub, BO_AddAssign, BO_SubAssign},
                            Move->getOpcode()))
      continue;
    SmallVector<const Expr *, 4> Steps;
    flatten(*Move->getRHS()->IgnoreParenImpCasts(), BO_Add, Steps);
    for (const Expr *Step : Steps)
      if (extentsOf(Code, *Step) == Wanted)
        return Step;
  }
  return nullptr;
}

/// `sizeof(T) * w * h + 2 * w * border`, where `p + w * border` shows that the
/// second term counts elements.
std::optional<Warning> unscaledBorder(const Unit &Code, const Run &In,
                                      const ApiCall &Call) {
  Site Written = defined(Code, beside(Call.At, byteCountOf(Call)->Expr));
  SmallVector<const Expr *, 4> Summands;
  flatten(*expression(Written).IgnoreParenImpCasts(), BO_Add, Summands);
  auto IsScaled = [](const Expr *Summand) {
    return anyNode(Summand, llvm::IsaPred<UnaryExprOrTypeTraitExpr>);
  };
  if (llvm::none_of(Summands, IsScaled) || llvm::all_of(Summands, IsScaled))
    return std::nullopt;
  for (const Buffer &Each : buffersOf(Code, Call))
    for (const Expr *Summand : Summands)
      if (const Expr *Step =
              IsScaled(Summand) ? nullptr : stepOver(Code, Each, *Summand);
          Step && happens(Code, In, Call))
        return Warning{
            Written.Stmt->getSourceRange(),
            llvm::formatv("{0} gets the wrong number of bytes: 'sizeof' does "
                          "not multiply {1}, which counts elements too",
                          Call.Entry->Name, quote(Code, *Summand)),
            {{Step->getBeginLoc(), "it counts elements here"}},
            std::nullopt,
            "put the sum in parentheses"};
  return std::nullopt;
}

} // namespace

void findMisshapenCounts(const Unit &Code, const Run &In, Warnings &Found) {
  using api::Action;
  llvm::SmallPtrSet<const Region *, 2> Reported;
  for (const ApiCall &Call : In.Calls) {
    if (!Call.Entry->IsCuda || !byteCountOf(Call) ||
        !llvm::is_contained({Action::Allocate, Action::Copy, Action::Fill},
                            Call.Entry->Does))
      continue;
    std::optional<Warning> Report = halfScaledSum(Code, In, Call);
    if (!Report)
      Report = unscaledBorder(Code, In, Call);
    for (const Region *Memory : regionsOf(Call)) {
      if (Report || Reported.contains(Memory))
        continue;
      Report = lackingFactor(Code, In, Call, *Memory);
      if (Report)
        Reported.insert(Memory);
    }
    if (Report && !sizeFault(Code, In, Call) && !namesWrongObject(Code, Call))
      Found.push_back(std::move(*Report));
  }
}

} // namespace cuda_tidy
