// How many elements of a buffer a host copy for a loop must hold.
#include "checks/pointers/HostLoop.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"
#include <set>

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

AST_MATCHER_P(DeclRefExpr, readsChangingVariable, const Unit *, Code) {
  const auto *Variable = dyn_cast<VarDecl>(Node.getDecl());
  return Variable && Node.isNonOdrUse() != NOUR_Unevaluated &&
         !isStable(*Code, *Variable);
}

/// A sum of Terms and Constant, as text.
struct Sum {
  Lines Terms;
  int64_t Constant = 0;

  Sum operator+(const Sum &Other) const {
    Sum Both{Terms, Constant + Other.Constant};
    llvm::append_range(Both.Terms, Other.Terms);
    return Both;
  }
  Sum operator*(const Sum &Other) const {
    if (isZero() || Other.isZero())
      return {};
    if (Terms.empty() && Constant == 1)
      return Other;
    return {{factor() + " * " + Other.factor()}};
  }
  Sum operator-(const Sum &Other) const {
    Sum Left{Terms, Constant - Other.Constant}, Right;
    for (const std::string &Each : Other.Terms)
      if (auto Same = llvm::find(Left.Terms, Each); Same != Left.Terms.end())
        Left.Terms.erase(Same);
      else
        Right.Terms.push_back(Each);
    return Right.isZero() ? Left : Sum{{Left.str() + " - " + Right.factor()}};
  }
  bool isZero() const { return Terms.empty() && Constant == 0; }
  std::string str() const {
    if (Terms.empty())
      return std::to_string(Constant);
    std::string Text = llvm::join(Terms, " + ");
    if (Constant == 0)
      return Text;
    return Text + (Constant < 0 ? " - " : " + ") +
           std::to_string(std::abs(Constant));
  }
  std::string factor() const {
    return StringRef(str()).contains(' ') ? "(" + str() + ")" : str();
  }
};

/// The first and the last index that one element takes.
struct Extent {
  Sum First, Last;
  /// It takes every index between them.
  bool IsDense;
};

/// How far one element reaches into its buffer. It is known only if the last
/// round certainly touches it, since a copy must not pass the buffer's end.
class Reach {
public:
  Reach(Editor &Edit, const Stmt &Loop)
      : Edit(Edit), Code(Edit.Code), Loop(Loop) {}

  std::optional<Extent> of(const Element &Used) {
    if (!findLoops(*Used.Whole))
      return std::nullopt;
    if (!Used.Index)
      return Extent{{}, {}, true};
    noteAddends(*Used.Index);
    auto First = extreme(*Used.Index, Least),
         Last = extreme(*Used.Index, Greatest);
    if (!First || !Last)
      return std::nullopt;
    return Extent{*First, *Last, isDense(*Used.Index)};
  }

  /// Whether a single loop steps the index.
  bool isFlat() const { return Loops.size() == 1; }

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

  const CountedLoop *loopOf(const Expr &Counter) const {
    const auto *Found = llvm::find_if(Loops, [&](const CountedLoop &Each) {
      return Each.Counter == namedVariable(*Counter.IgnoreParenImpCasts());
    });
    return Found == Loops.end() ? nullptr : Found;
  }

  /// The value of a local such as `int at = row * width + column;`.
  const Expr *definitionOf(const Expr &Name) const {
    const VarDecl *Variable = namedVariable(Name);
    return Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit() &&
                   isStable(Code, *Variable) &&
                   contains(Code, Loop, *Variable->getInit()) &&
                   !mentions(Variable->getInit(), *Variable)
               ? Variable->getInit()
               : nullptr;
  }

  void collectVarying(const Expr &Index,
                      SmallVectorImpl<const Expr *> &Addends) const {
    const Expr &Bare = *Index.IgnoreParenImpCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(&Bare);
    if (Binary && Binary->isAdditiveOp()) {
      collectVarying(*Binary->getLHS(), Addends);
      collectVarying(*Binary->getRHS(), Addends);
    } else if (const Expr *Value =
                   loopOf(Bare) ? nullptr : definitionOf(Bare)) {
      collectVarying(*Value, Addends);
    } else if (loopOf(Bare) || !isInvariant(Code, Bare, Loop)) {
      Addends.push_back(&Bare);
    }
  }

  /// A counter, or `row * width + column` where `column` runs up to `width`.
  bool isDense(const Expr &Index) const {
    SmallVector<const Expr *, 2> Addends;
    collectVarying(Index, Addends);
    if (Addends.size() != 2)
      return Addends.empty() || (Addends.size() == 1 && loopOf(*Addends[0]));
    if (loopOf(*Addends[0]))
      std::swap(Addends[0], Addends[1]);
    const auto *Rows = dyn_cast<BinaryOperator>(Addends[0]);
    const CountedLoop *Columns = loopOf(*Addends[1]);
    if (!Rows || Rows->getOpcode() != BO_Mul || !Columns ||
        Columns->Step != 1 || Columns->IncludesLimit ||
        constantValue(Code.AST, *Columns->First) != 0)
      return false;
    auto IsWidth = [&](const Expr *Factor) {
      return isSameValue(Code, *Factor->IgnoreParenImpCasts(),
                         *Columns->Limit->IgnoreParenImpCasts());
    };
    return (IsWidth(Rows->getRHS()) && isDense(*Rows->getLHS())) ||
           (IsWidth(Rows->getLHS()) && isDense(*Rows->getRHS()));
  }

  enum End : uint8_t { Least, Greatest };

  /// The least or greatest value of an index that rises with each counter.
  std::optional<Sum> extreme(const Expr &Index, End Which) {
    const Expr &Bare = *Index.IgnoreParenImpCasts();
    if (const auto *Literal = dyn_cast<IntegerLiteral>(&Bare))
      if (Literal->getLocation().isFileID())
        return Sum{{}, Literal->getValue().getSExtValue()};
    if (const CountedLoop *Counted = loopOf(Bare)) {
      bool IsAtLimit = (Counted->Step > 0) == (Which == Greatest);
      auto Bound =
          extreme(IsAtLimit ? *Counted->Limit : *Counted->First, Which);
      if (Bound && IsAtLimit && !Counted->IncludesLimit)
        Bound->Constant -= Counted->Step;
      return Bound;
    }
    if (auto Combined = extremeOfOperator(Bare, Which))
      return Combined;
    auto Text = sourceText(Code, Index.getSourceRange());
    if (Text && isInvariant(Code, Bare, Loop))
      return Sum{{Edit.operand(Index, Precedence::Additive)}};
    const Expr *Value = definitionOf(Bare);
    return Value ? extreme(*Value, Which) : std::nullopt;
  }

  std::optional<Sum> extremeOfOperator(const Expr &Index, End Which) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Index);
    auto Left = Binary ? extreme(*Binary->getLHS(), Which) : std::nullopt;
    auto Right = Left ? extreme(*Binary->getRHS(), Which) : std::nullopt;
    if (!Right || constantValue(Code.AST, *Binary->getLHS()).value_or(0) < 0 ||
        constantValue(Code.AST, *Binary->getRHS()).value_or(0) < 0)
      return std::nullopt;
    if (Binary->getOpcode() == BO_Add)
      return *Left + *Right;
    if (Binary->getOpcode() == BO_Mul)
      return *Left * *Right;
    if (Binary->getOpcode() == BO_Sub &&
        isa<IntegerLiteral>(Binary->getRHS()->IgnoreParenImpCasts()) &&
        Right->Terms.empty())
      return *Left - *Right;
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

std::optional<Window> windowByBounds(Editor &Edit, const LoopBuffer &Staged,
                                     const Stmt &Loop) {
  const Unit &Code = Edit.Code;
  std::optional<Extent> All;
  std::set<int64_t> Shifts;
  std::string Guard;
  bool IsFlat = true;
  SmallVector<const Expr *> Covered, Uncovered;
  for (const Element &Used : Staged.Elements) {
    Reach Span(Edit, Loop);
    auto Own = Span.of(Used);
    if (Span.MayBeNegative && !isAtStart(Code, Staged))
      return std::nullopt;
    (Own ? Covered : Uncovered).push_back(Used.Index);
    if (!Own)
      continue;
    if (All && (All->First.Terms != Own->First.Terms ||
                All->Last.Terms != Own->Last.Terms || Guard != Span.guard()))
      return std::nullopt;
    Guard = Span.guard();
    IsFlat &= Span.isFlat() && Own->IsDense && Used.Index &&
              !isInvariant(Code, *Used.Index, Loop);
    Shifts.insert(Own->First.Constant);
    if (!All)
      All = Own;
    All->First.Constant = std::min(All->First.Constant, Own->First.Constant);
    All->Last.Constant = std::max(All->Last.Constant, Own->Last.Constant);
    All->IsDense &= Own->IsDense;
  }
  // An element under a condition is covered by one with the same index.
  for (const Expr *Index : Uncovered)
    if (llvm::none_of(Covered, [&](const Expr *Other) {
          return Index && Other && isSameValue(Code, *Index, *Other) &&
                 enclosingLoop(Code, *Index) == enclosingLoop(Code, *Other);
        }))
      return std::nullopt;

  Sum Count = All->Last + Sum{{}, 1} - All->First;
  // `n > 0 ? n : 0` is `n` if that cannot be negative.
  auto Counted = asFixedLoop(Code, Loop);
  if ((Counted && Guard == Count.str() + " > 0" &&
       Counted->Limit->IgnoreImpCasts()->getType()->isUnsignedIntegerType()) ||
      (IsFlat && Shifts.size() == 1 && Count.Terms.empty() &&
       Count.Constant > 0))
    Guard.clear();
  bool IsDense = All->IsDense && *Shifts.rbegin() - *Shifts.begin() <
                                     static_cast<int64_t>(Shifts.size());
  return Window{Guard.empty() ? Count.str()
                              : Guard + " ? " + Count.str() + " : 0",
                All->First.isZero() ? "" : All->First.str(), IsDense,
                IsDense && Shifts.size() == 1};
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
