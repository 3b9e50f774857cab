// How many elements of a buffer a host copy for a loop must hold.
#include "checks/pointers/HostLoop.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

AST_MATCHER_P(DeclRefExpr, readsChangingVariable, const Unit *, Code) {
  const auto *Variable = dyn_cast<VarDecl>(Node.getDecl());
  return Variable && Node.isNonOdrUse() != NOUR_Unevaluated &&
         !isStable(*Code, *Variable);
}

/// Terms + Constant, as text.
struct Sum {
  std::string Terms;
  int64_t Constant = 0;

  Sum operator+(const Sum &Other) const {
    bool Both = !Terms.empty() && !Other.Terms.empty();
    return {Terms + (Both ? " + " : "") + Other.Terms,
            Constant + Other.Constant};
  }
  std::string str() const {
    if (Terms.empty())
      return std::to_string(Constant);
    if (Constant == 0)
      return Terms;
    return Terms + (Constant < 0 ? " - " : " + ") +
           std::to_string(std::abs(Constant));
  }
  std::string factor() const {
    return StringRef(str()).contains(' ') ? "(" + str() + ")" : str();
  }
};

/// How far one element reaches into its buffer. It is known only if the last
/// round certainly touches it, since a copy must not pass the buffer's end.
class Reach {
public:
  Reach(Editor &Edit, const Stmt &Loop)
      : Edit(Edit), Code(Edit.Code), Loop(Loop) {}

  /// The number of elements up to and including the last one touched.
  std::optional<Sum> of(const Element &Used) {
    if (!findLoops(*Used.Whole))
      return std::nullopt;
    if (!Used.Index)
      return Sum{"", 1};
    noteAddends(*Used.Index);
    auto Last = greatest(*Used.Index);
    return Last ? std::optional(*Last + Sum{"", 1}) : std::nullopt;
  }

  /// Whether an index may be negative, for all that its form shows.
  bool MayBeNegative = false;

  /// The condition under which the loops have a round; empty if they must.
  std::string guard() {
    Lines Tests;
    for (const CountedLoop &Each : llvm::reverse(Loops)) {
      bool Rises = Each.Step > 0;
      auto First = constantValue(Code.AST, *Each.First);
      auto Limit = constantValue(Code.AST, *Each.Limit);
      if (First && Limit && (Rises ? *First < *Limit : *First > *Limit))
        continue;
      Tests.push_back(Edit.operand(*Each.Limit, Precedence::Additive) +
                      (Rises ? " >" : " <") +
                      (Each.IncludesLimit ? "= " : " ") +
                      Edit.operand(*Each.First, Precedence::Additive));
    }
    return llvm::join(Tests, " && ");
  }

private:
  bool findLoops(const Stmt &Inside) {
    for (const Stmt *Node = &Inside; Node != &Loop;) {
      const Stmt *Parent = Code.Index.parent(Node);
      const auto *Binary = dyn_cast<BinaryOperator>(Parent);
      if (auto Counted = asFixedLoop(Code, *Parent)) {
        if (Counted->For->getBody() != Node || !isSimple(*Counted))
          return false;
        Loops.push_back(*Counted);
        MayBeNegative |=
            !isNatural(Counted->Step > 0 ? *Counted->First : *Counted->Limit);
      } else if (isa<IfStmt, SwitchStmt, AbstractConditionalOperator>(Parent) ||
                 (Binary && Binary->isLogicalOp())) {
        if (*Parent->child_begin() != Node)
          return false;
      } else if (!isa<Expr, CompoundStmt, DeclStmt, AttributedStmt>(Parent)) {
        return false;
      }
      Node = Parent;
    }
    return true;
  }

  bool isSimple(const CountedLoop &Counted) const {
    return std::abs(Counted.Step) == 1 &&
           isInvariant(Code, *Counted.First, Loop) &&
           isInvariant(Code, *Counted.Limit, Loop);
  }

  bool isNatural(const Expr &Number) const {
    return constantValue(Code.AST, Number).value_or(-1) >= 0 ||
           Number.IgnoreImpCasts()->getType()->isUnsignedIntegerType();
  }

  /// A factor is taken to be a length, but an addend may be a step back.
  void noteAddends(const Expr &Index) {
    const Expr &Bare = *Index.IgnoreParenImpCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(&Bare);
    if (Binary && Binary->getOpcode() == BO_Add) {
      noteAddends(*Binary->getLHS());
      noteAddends(*Binary->getRHS());
    } else if (!Binary || Binary->getOpcode() != BO_Mul) {
      MayBeNegative |= (Binary || !isNatural(Bare)) &&
                       llvm::none_of(Loops, [&](const CountedLoop &Each) {
                         return Each.Counter == namedVariable(Bare);
                       });
    }
  }

  /// The greatest value of an index that rises with each counter.
  std::optional<Sum> greatest(const Expr &Index) {
    const Expr &Bare = *Index.IgnoreParenImpCasts();
    if (const auto *Literal = dyn_cast<IntegerLiteral>(&Bare))
      if (Literal->getLocation().isFileID())
        return Sum{"", Literal->getValue().getSExtValue()};
    const VarDecl *Variable = namedVariable(Bare);
    for (const CountedLoop &Each : Loops)
      if (Variable == Each.Counter) {
        auto End = greatest(Each.Step > 0 ? *Each.Limit : *Each.First);
        if (End && Each.Step > 0 && !Each.IncludesLimit)
          --End->Constant;
        return End;
      }
    if (auto Combined = greatestOfOperator(Bare))
      return Combined;
    auto Text = sourceText(Code, Index.getSourceRange());
    if (Text && isInvariant(Code, Bare, Loop))
      return Sum{Edit.operand(Index, Precedence::Additive)};
    // int at = row * width + column;
    if (Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit() &&
        isStable(Code, *Variable) &&
        contains(Code, Loop, *Variable->getInit()) &&
        !mentions(Variable->getInit(), *Variable))
      return greatest(*Variable->getInit());
    return std::nullopt;
  }

  std::optional<Sum> greatestOfOperator(const Expr &Index) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Index);
    auto Left = Binary ? greatest(*Binary->getLHS()) : std::nullopt;
    auto Right = Left ? greatest(*Binary->getRHS()) : std::nullopt;
    if (!Right || constantValue(Code.AST, *Binary->getLHS()).value_or(0) < 0 ||
        constantValue(Code.AST, *Binary->getRHS()).value_or(0) < 0)
      return std::nullopt;
    if (Binary->getOpcode() == BO_Add)
      return *Left + *Right;
    if (Binary->getOpcode() == BO_Mul)
      return Sum{Left->factor() + " * " + Right->factor()};
    if (Binary->getOpcode() == BO_Sub &&
        isa<IntegerLiteral>(Binary->getRHS()->IgnoreParenImpCasts()) &&
        Right->Terms.empty())
      return *Left + Sum{"", -Right->Constant};
    return std::nullopt;
  }

  Editor &Edit;
  const Unit &Code;
  const Stmt &Loop;
  SmallVector<CountedLoop, 2> Loops;
};

/// Whether the pointer is the one that received the allocation, so that nothing
/// lies before element 0.
bool isAtStart(const Unit &Code, const LoopBuffer &Staged) {
  return llvm::all_of(Staged.Accesses, [&](const Access *Each) {
    Site Given = spelled(Code, beside(Each->At, &Staged.pointer()));
    return declaresSameEntity(entityOf(*expression(Given).IgnoreParenCasts()),
                              Each->Pointer.Target->Decl);
  });
}

} // namespace

std::optional<std::string> countByBounds(Editor &Edit, const LoopBuffer &Staged,
                                         const Stmt &Loop) {
  const Unit &Code = Edit.Code;
  std::optional<Sum> Count;
  std::string Guard;
  SmallVector<const Expr *> Covered, Uncovered;
  for (const Element &Used : Staged.Elements) {
    Reach Extent(Edit, Loop);
    auto Own = Extent.of(Used);
    if (Extent.MayBeNegative && !isAtStart(Code, Staged))
      return std::nullopt;
    (Own ? Covered : Uncovered).push_back(Used.Index);
    if (!Own)
      continue;
    if (Count && (Count->Terms != Own->Terms || Guard != Extent.guard()))
      return std::nullopt;
    Guard = Extent.guard();
    if (!Count || Count->Constant < Own->Constant)
      Count = Own;
  }
  // An element under a condition is covered by one with the same index.
  for (const Expr *Index : Uncovered)
    if (llvm::none_of(Covered, [&](const Expr *Other) {
          return Index && Other && isSameValue(Code, *Index, *Other) &&
                 enclosingLoop(Code, *Index) == enclosingLoop(Code, *Other);
        }))
      return std::nullopt;
  // `n > 0 ? n : 0` is `n` if that cannot be negative.
  auto Counted = asFixedLoop(Code, Loop);
  if (Counted && Guard == Count->str() + " > 0" &&
      Counted->Limit->IgnoreImpCasts()->getType()->isUnsignedIntegerType())
    Guard.clear();
  return Guard.empty() ? Count->str() : Guard + " ? " + Count->str() + " : 0";
}

std::optional<std::string> countByAllocation(Editor &Edit,
                                             const LoopBuffer &Staged,
                                             const Stmt &Loop, StringRef Type) {
  const Unit &Code = Edit.Code;
  const VarDecl *Pointer = namedVariable(Staged.pointer());
  const Region *Memory = Staged.Accesses.front()->Pointer.region();
  const auto *Call =
      Memory ? dyn_cast_or_null<CallExpr>(Memory->Origin.Stmt) : nullptr;
  if (!Pointer || !Pointer->hasLocalStorage() || !Call || !Memory->Allocator ||
      llvm::any_of(Staged.Accesses, [&](const Access *Each) {
        return !Each->Pointer.region() ||
               Each->Pointer.region()->Origin.Stmt != Call;
      }))
    return std::nullopt;
  api::Call Allocation{Call, Memory->Allocator};
  const Expr *Slot = Allocation.argument(api::Role::Slot);
  const Expr *Bytes = Allocation.argument(api::Role::Bytes);
  if (!Slot || !Bytes || !mentions(Slot, *Pointer) ||
      !sourceText(Code, Bytes->getSourceRange()) ||
      !isInvariant(Code, *Bytes, Loop))
    return std::nullopt;
  bool IsSetOnce = llvm::all_of(Code.Index.uses(Pointer), [&](const Expr *Use) {
    return contains(Code, *Slot, *Use) ||
           isa_and_nonnull<ImplicitCastExpr>(Code.Index.parent(Use));
  });
  auto MayDiffer = expr(anyOf(memberExpr(), callExpr(),
                              declRefExpr(readsChangingVariable(&Code))));
  if (!IsSetOnce || hasMatch(MayDiffer, Bytes, Code.AST))
    return std::nullopt;
  std::string Size = "sizeof(" + Type.str() + ")";
  const auto *Product = dyn_cast<BinaryOperator>(Bytes->IgnoreParenImpCasts());
  if (Product && Product->getOpcode() == BO_Mul &&
      sourceText(Code, Product->getRHS()->getSourceRange()) == Size)
    return Edit.text(*Product->getLHS());
  return Edit.operand(*Bytes, Precedence::Multiplicative) + " / " + Size;
}

} // namespace cuda_tidy
