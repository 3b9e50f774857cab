#include "checks/edit/Editor.h"
#include "checks/kernels/Expected.h"
#include "checks/kernels/Wording.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Types.h"
#include "checks/verdict/Wrapping.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// A number that becomes a count of bytes or an offset.
struct Sink {
  const Pass &Through;
  Site At;
  const Term *Number;
  bool IsOffset;
};

/// Calls Visit on the 32-bit products that a sum is made of, inner ones first.
/// What goes through any other operator may be meant to wrap, as a hash is.
void forEachProduct(const Term &Number,
                    llvm::function_ref<void(const Term &)> Visit) {
  if (!(Number.is(BO_Add) || Number.is(BO_Sub) || Number.is(BO_Mul) ||
        Number.Is == Term::Select ||
        (Number.Is == Term::Cast && Number.Type.Bits >= Int32.Bits)))
    return;
  for (const Term *Operand : {Number.Left, Number.Right})
    if (Operand)
      forEachProduct(*Operand, Visit);
  if (Number.is(BO_Mul) && Number.Type.Bits == Int32.Bits)
    Visit(Number);
}

void forEachSink(const Unit &Code,
                 llvm::function_ref<void(const Sink &)> Visit) {
  for (const Pass &Through : passesOf(Code))
    for (const Access *Use : Through.Accesses)
      if (Use->Pointer.Index && Use->Pointer.Target->Is != Region::Variable)
        Visit({Through, Use->At, Use->Pointer.Index, true});
  // Host code is a launch of one thread, as far as its inputs go.
  const Term *One = Code.Numbers.constant(1), *Zero = Code.Numbers.constant(0);
  for (const Run &In : Code.Log.Runs)
    for (const ApiCall &Call : In.Calls) {
      const ApiCall::Operand *Bytes = byteCountOf(Call);
      if (In.IsDamaged || !Call.Entry->IsCuda || !Bytes)
        continue;
      Geometry Host{{One, One, One},
                    {One, One, One},
                    {Zero, Zero, Zero},
                    {Zero, Zero, Zero},
                    Zero,
                    Call.At.Path,
                    UINT_MAX};
      Launch Itself{Call.At, In.Function, &Host, {}, {Bytes->Is}};
      Visit({{&In, &Itself}, Call.At, Bytes->Is.Amount, false});
    }
}

/// The multiplication that last gave the product before it was used.
class Products {
public:
  const BinaryOperator *find(const Sink &Used, const Term &Product) {
    if (Indexed.insert(Used.Through.In).second)
      for (const NarrowProduct &Each : Used.Through.In->Products)
        Sites[{Used.Through.In, Each.Result}].push_back(Each.At);
    auto Found = Sites.find({Used.Through.In, &Product});
    if (Found == Sites.end())
      return nullptr;
    auto After = llvm::partition_point(Found->second, [&](const Site &At) {
      return At.Order < Used.At.Order;
    });
    return After == Found->second.begin()
               ? nullptr
               : cast<BinaryOperator>(std::prev(After)->Stmt);
  }

private:
  llvm::SmallPtrSet<const Run *, 8> Indexed;
  llvm::DenseMap<std::pair<const Run *, const Term *>, std::vector<Site>> Sites;
};

bool isFirstOfBlock(const Geometry &Threads, const Term &Product) {
  return llvm::any_of(llvm::zip(Threads.BlockIdx, Threads.BlockDim),
                      [&](auto Axis) {
                        auto [Index, Size] = Axis;
                        return std::minmax(Product.Left, Product.Right) ==
                               std::minmax(Index, Size);
                      });
}

const Expr &firstFactor(const BinaryOperator &Product) {
  const auto *Inner =
      dyn_cast<BinaryOperator>(Product.getLHS()->IgnoreParenImpCasts());
  return Inner && Inner->getOpcode() == BO_Mul ? firstFactor(*Inner)
                                               : *Product.getLHS();
}

std::optional<Fix> widen(const Unit &Code, const BinaryOperator &Product) {
  const Stmt *Whole = &Product, *User = Code.Index.parent(Whole);
  auto IsArithmetic = [&](const Stmt *Node) {
    const auto *Operation = dyn_cast_if_present<BinaryOperator>(Node);
    const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Node);
    return isa_and_present<ParenExpr>(Node) ||
           (Cast && sizeOf(Code.AST, Cast->getType()) == 4) ||
           (Operation && Operation->getType()->isIntegerType() &&
            (Operation->isAdditiveOp() || Operation->getOpcode() == BO_Mul));
  };
  while (IsArithmetic(User))
    User = Code.Index.parent(Whole = User);
  // Unless the result is kept in 64 bits, more than the product must change.
  const auto *Kept = dyn_cast_if_present<Expr>(User);
  QualType Type = isa_and_present<CastExpr>(Kept)
                      ? Kept->getType()
                      : cast<Expr>(Whole)->getType();
  bool IsIndex = isa_and_present<ArraySubscriptExpr>(Kept) ||
                 (isa_and_present<BinaryOperator>(Kept) &&
                  Kept->getType()->isPointerType());
  Editor Edit(Code);
  Edit.require(IsIndex ||
               (Type->isIntegerType() && sizeOf(Code.AST, Type) == 8));
  const Expr &First = firstFactor(Product);
  Edit.replace(First,
               (Type->isUnsignedIntegerType() ? "(size_t)" : "(long long)") +
                   Edit.operand(First, Precedence::Unary));
  return Edit.finish(FixKind::WidenProduct);
}

Warning warnAt(const BinaryOperator &Product, const Sink &Used,
               std::string Text) {
  return {
      Product.getSourceRange(),
      std::move(Text),
      {{Used.At.Stmt->getBeginLoc(), Used.IsOffset
                                         ? "used as an offset here"
                                         : "used as a count of bytes here"}},
      std::nullopt,
      "convert the first factor to size_t, and keep the result in that type"};
}

std::optional<Witness> wrapping(const Unit &Code, const Sink &Used,
                                const Term &Product) {
  Terms &Numbers = Code.Numbers;
  auto Between = [&](const Term *Factor) {
    return Numbers.both(
        Numbers.binary(BO_LT, Numbers.constant(0), Factor),
        Numbers.binary(BO_LE, Factor, Numbers.constant(LargestFactor)));
  };
  const Term *Wraps =
      Numbers.binary(BO_GT, Numbers.binary(BO_Mul, Product.Left, Product.Right),
                     Numbers.constant(Product.Type.range().Hi));
  if (Wraps->Known == 0)
    return std::nullopt;
  Expected Inputs(Code, Used.Through);
  if (Inputs.scenarios().front().rangeOf(Wraps, Used.At.Path).truth() == false)
    return std::nullopt;
  return Inputs.withWrittenValues(
      {Used.At.Path,
       Numbers.both(Wraps, Numbers.both(Between(Product.Left),
                                        Between(Product.Right)))});
}

unsigned unknownFactors(const Term &Number) {
  if (Number.Known)
    return 0;
  const Term &Bare = Number.bare();
  return Bare.is(BO_Mul)
             ? unknownFactors(*Bare.Left) + unknownFactors(*Bare.Right)
             : 1;
}

bool isNarrowed(const Term &Number) {
  return Number.Is == Term::Cast && Number.Type.Bits == Int32.Bits &&
         Number.Left->Type.Bits == Int64.Bits && !Number.Known &&
         Number.Left->Range.Hi > UINT32_MAX;
}

/// The 64-bit number that an expression silently cuts to 32 bits, or null.
const Expr *cutShort(const Unit &Code, const Expr *Stored) {
  const auto *Cast = dyn_cast_if_present<ImplicitCastExpr>(Stored);
  if (!Cast || Cast->getCastKind() != CK_IntegralCast ||
      sizeOf(Code.AST, Cast->getType()) != 4)
    return nullptr;
  // What is computed on the spot, or asked of an object, may well be small.
  const Expr *Wide = Cast->getSubExpr()->IgnoreParenImpCasts();
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr>(Wide) &&
                 sizeOf(Code.AST, Wide->getType()) == 8 &&
                 !constantValue(Code.AST, *Wide)
             ? Wide
             : nullptr;
}

/// Intent: a count that the program keeps in 64 bits needs them also in the
/// variable or member through which it reaches a byte count.
void findNarrowedCounts(const Unit &Code, const Expr &Bytes, const Stmt &Call,
                        Warnings &Found) {
  const Expr *Bare = Bytes.IgnoreParenCasts();
  if (const auto *Times = dyn_cast<BinaryOperator>(Bare);
      Times && Times->getOpcode() == BO_Mul) {
    findNarrowedCounts(Code, *Times->getLHS(), Call, Found);
    return findNarrowedCounts(Code, *Times->getRHS(), Call, Found);
  }
  const ValueDecl *Holder = entityOf(*Bare);
  if (!Holder)
    return;
  llvm::SmallVector<const Expr *, 2> Stored;
  if (const auto *Variable = dyn_cast<VarDecl>(Holder);
      Variable && !isa<ParmVarDecl>(Variable))
    Stored.push_back(Variable->getInit());
  for (const Expr *Use : Code.Index.uses(Holder))
    if (const auto *Set =
            dyn_cast_if_present<BinaryOperator>(Code.Index.parent(Use));
        Set && Set->getOpcode() == BO_Assign)
      Stored.push_back(Set->getRHS());
  for (const Expr *Each : Stored)
    if (const Expr *Wide = cutShort(Code, Each))
      Found.push_back({Wide->getSourceRange(),
                       quote(Code, *Wide) +
                           " has 64 bits, but is kept in 32 on its way to "
                           "a byte count; a large size is cut short",
                       {{Call.getBeginLoc(), "used as a count of bytes here"}},
                       std::nullopt,
                       "keep the size as size_t, or test that it fits"});
}

} // namespace

void checkSizeOverflow(const Unit &Code, Warnings &Found) {
  Products Written;
  llvm::DenseSet<std::pair<const Term *, PathCondition>> Asked;
  forEachSink(Code, [&](const Sink &Used) {
    if (!Used.Through.hasLaunch())
      return;
    bool IsReported = false;
    forEachProduct(*Used.Number, [&](const Term &Product) {
      // With an unknown that no option stands for, the program writes no value.
      if (IsReported ||
          !Product.hasOnly(Origin::Thread | Origin::Round | Origin::Outside) ||
          Product.Type.range().contains(computeUnbounded(
              BO_Mul, Product.Left->Range, Product.Right->Range)))
        return;
      const BinaryOperator *Operation = Written.find(Used, Product);
      if (!Operation || isFirstOfBlock(Used.Through.threads(), Product) ||
          !Asked.insert({&Product, Used.At.Path}).second)
        return;
      std::optional<Witness> Values = wrapping(Code, Used, Product);
      if (!Values)
        return;
      IsReported = true;
      Warning Report = warnAt(*Operation, Used, "");
      Wording Words(Used.Through, *Values, Report);
      Words.addDriver();
      if (Used.IsOffset) {
        Report.Text = Words.arguments() + "in ";
        Report.Text += Words.threadInGrid() + ", ";
        Words.noteLaunch();
      }
      Wide Left = *evaluate(*Product.Left, *Values),
           Right = *evaluate(*Product.Right, *Values);
      Report.Text +=
          llvm::formatv("{0} * {1} is {2}, which does not fit the '{3}' that "
                        "it is computed in",
                        toString(Left), toString(Right),
                        Words.number("product", Left * Right),
                        Operation->getType().getCanonicalType().getAsString());
      Words.number("limit", Product.Type.range().Hi);
      Report.Repair = widen(Code, *Operation);
      Found.push_back(std::move(Report));
    });
  });
}

void checkPossibleSizeOverflow(const Unit &Code, Warnings &Found) {
  constexpr unsigned ManyFactors = 3;
  llvm::SmallPtrSet<const Expr *, 16> Seen;
  Products Written;
  forEachSink(Code, [&](const Sink &Used) {
    forEachProduct(*Used.Number, [&](const Term &Product) {
      if (const BinaryOperator *Operation = Written.find(Used, Product);
          Operation && unknownFactors(Product) >= ManyFactors)
        Found.push_back(
            warnAt(*Operation, Used,
                   "three or more unknown numbers are multiplied in 32 bits; "
                   "the product wraps around for large inputs"));
    });
    if (const auto *Call = dyn_cast<CallExpr>(Used.At.Stmt);
        Call && !Used.IsOffset && !Used.Number->Known)
      if (std::optional<api::Call> Known = api::match(*Call))
        if (const Expr *Bytes = Known->argument(api::Role::Bytes);
            Bytes && Seen.insert(Bytes).second)
          findNarrowedCounts(Code, *Bytes, *Call, Found);
  });
  for (const Run &In : Code.Log.Runs)
    for (const Launch &Started : In.Launches)
      if (const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt))
        for (auto [Given, Argument] :
             llvm::zip(Started.Arguments, Call->arguments()))
          if (Given.Amount && isNarrowed(*Given.Amount) &&
              isa<ImplicitCastExpr>(Argument) &&
              sizeOf(Code.AST, Argument->IgnoreImpCasts()->getType()) == 8)
            Found.push_back({Argument->getSourceRange(),
                             quote(Code, *Argument) +
                                 " has 64 bits, but the kernel takes "
                                 "32; a large size is cut short",
                             {},
                             std::nullopt,
                             "take the size as size_t, or test that it fits"});
}

} // namespace cuda_tidy
