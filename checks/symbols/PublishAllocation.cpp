#include "checks/edit/Checker.h"
#include "checks/edit/NewNames.h"
#include "checks/symbols/Misallocation.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

/// The statement, or the last one of a block.
AST_MATCHER_P(Stmt, endsWith, StatementMatcher, Inner) {
  if (const auto *Block = dyn_cast<CompoundStmt>(&Node))
    return !Block->body_empty() &&
           matches(*Block->body_back(), Finder, Builder);
  return Inner.matches(Node, Finder, Builder);
}

/// Rewrites one allocation to fill a host pointer, and copies that to the
/// variable.
class Publisher {
public:
  Publisher(Editor &Edit, const Misallocation &Found)
      : Edit(Edit), Code(Edit.Code), Found(Found), Part(*Found.Part),
        Lvalue(pathOf(*Found.Culprit) ? Found.Culprit->IgnoreParenImpCasts()
                                      : addressed(*Found.Culprit)) {
    const Stmt *Outer = Code.Index.parent(Found.Culprit);
    while (Outer && !isa<CallExpr, CXXConstructExpr>(Outer))
      Outer = Code.Index.parent(Outer);
    Call = dyn_cast_or_null<CallExpr>(Outer);
    const NamedDecl *Stem = Part.fields().empty()
                                ? cast<NamedDecl>(Found.Variable)
                                : Part.fields().back();
    Name = freshName(Code, Stem->getName(), "storage", *Part.Root);
  }

  void rewrite() {
    if (!Call || (Found.isInHelper() && !canLendCopy()))
      return Edit.spoil();
    Holder = statementOf(Code, *Call);
    IsInStatements = Holder && endsWithAllocation();
    // A macro may name its argument again, for its size or to fill it.
    SourceRange Slot =
        (Lvalue ? Lvalue : Found.Culprit->IgnoreParenCasts())->getSourceRange();
    std::string NewSlot = Lvalue ? Name : "&" + Name;
    if (IsInStatements) {
      Edit.replace(Slot, NewSlot);
      Edit.insertBefore(*Call, preparation());
      Edit.insertAfter(*Call, {Edit.checked(copy(upload), *Call)});
    } else {
      rewriteInLambda(Slot, NewSlot);
    }
  }

  /// Makes a later use take the host pointer, if that is in scope there.
  bool serve(const Mention &Use) {
    std::optional<Path> Used = pathOf(*Use.Part);
    bool IsOneObject = llvm::all_of(
        Part.Steps, [](const Path::Step &Each) { return Each.Field; });
    if (!IsInStatements || !IsOneObject || !Used ||
        Used->Steps.size() != Part.Steps.size() ||
        Used->fields() != Part.fields() || !isa<CompoundStmt>(Holder->Parent) ||
        llvm::any_of(Holder->Parent->children(),
                     llvm::IsaPred<LabelStmt, SwitchCase>) ||
        !contains(Code, *Holder->Parent, *Use.Name) ||
        !Code.AST.getSourceManager().isBeforeInTranslationUnit(
            Holder->Range.getBegin(), Use.Name->getExprLoc()))
      return false;
    Edit.replace(Use.Part->getSourceRange(), Name);
    return true;
  }

private:
  /// Whether the helper can work on a copy that is published when it returns.
  bool canLendCopy() const {
    bool MayIndex = !Part.Steps.empty() && !Part.Steps.back().Field &&
                    !pathOf(*Found.Culprit);
    return Lvalue && !MayIndex && !Part.type()->isArrayType() &&
           !Call->isGLValue() &&
           Part.type().isTriviallyCopyableType(Code.AST) &&
           !launchesWithin(Code, *Call);
  }

  /// Whether the rest of the statement does nothing but test the status.
  bool endsWithAllocation() const {
    if (checkerOf(Code, *Call))
      return true;
    const Stmt *Work = Holder->Node;
    if (Work->getBeginLoc().isMacroID() && Work->getEndLoc().isMacroID() &&
        !fileRange(Code, Call->getSourceRange()))
      return !hasMatch(cudaKernelCallExpr(), Work, Code.AST) &&
             !isa<ReturnStmt>(Work);
    if (const auto *If = dyn_cast<IfStmt>(Work)) {
      if (If->getInit() || !api::isStatus(Call->getType()) ||
          !isMatch(leavesOnFailure(), If, Code.AST))
        return false;
      Work = If->getCond();
    }
    auto Sequences = binaryOperator(hasAnyOperatorName("&&", "||", ","));
    auto MoreWork = expr(anyOf(callExpr(), conditionalOperator(),
                               binaryConditionalOperator(), Sequences),
                         unless(isWithin(&Code, Call)));
    return isa<Expr, DeclStmt>(Work) && !hasMatch(MoreWork, Work, Code.AST);
  }

  /// An `if` that tests `status` or `status != cudaSuccess`, and then leaves.
  StatementMatcher leavesOnFailure() const {
    auto IsNotZero =
        binaryOperator(hasOperatorName("!="), hasEitherOperand(evaluatesTo(0)));
    auto Failed = expr(
        ignoringParenImpCasts(expr(anyOf(expr(equalsNode(Call)), IsNotZero))));
    auto NeverReturns = expr(
        anyOf(cxxThrowExpr(), callExpr(callee(functionDecl(isNoReturn())))));
    auto Leaves =
        stmt(anyOf(returnStmt(), expr(ignoringImplicit(NeverReturns))));
    return ifStmt(hasCondition(Failed), hasThen(endsWith(Leaves)),
                  unless(hasElse(stmt())));
  }

  std::string copy(decltype(upload) Spell) {
    return Spell(Edit.text(*Part.Root), Name, Offset);
  }

  Lines preparation() {
    Lines Steps;
    Offset = offsetOf(Edit, Part);
    const Expr &Place = Lvalue ? *Lvalue : *Found.Culprit;
    bool HasIndex = llvm::any_of(Part.Steps, [&](const Path::Step &Each) {
      return Each.Index && !constantValue(Code.AST, *Each.Index);
    });
    if (hasSideEffects(Code, Place) || (HasIndex && Found.isInHelper())) {
      std::string Saved =
          freshName(Code, Found.Variable->getName(), "offset", *Part.Root);
      Steps.push_back("size_t " + Saved + " = " + Offset + ";");
      Offset = Saved;
    }
    std::string Type = Lvalue ? Edit.typeOf(*Lvalue)
                              : Edit.need(spellType(Code, Part.type(), Place));
    Steps.push_back(declare(Type, Name) +
                    (Part.type()->isPointerType() ? " = NULL;" : " = {};"));
    // A helper or a macro may look at the old pointer first.
    if (Found.isInHelper() || isReadByMacro())
      Steps.push_back(IsInStatements
                          ? Edit.checked(copy(download), *Call)
                          : Edit.checkedInLambda(copy(download), *Call));
    return Steps;
  }

  bool isReadByMacro() const {
    const SourceManager &Sources = Code.AST.getSourceManager();
    return llvm::any_of(
        mentionsOf(Code, *Found.Variable), [&](const Mention &Use) {
          return Use.Is == Mention::Read &&
                 Sources.getSpellingLoc(Use.Name->getExprLoc()) ==
                     Sources.getSpellingLoc(Part.Root->getLocation());
        });
  }

  /// Moves the call to a lambda, where the statement goes on after it.
  void rewriteInLambda(SourceRange Slot, const std::string &NewSlot) {
    const FunctionDecl *Function = Code.Index.function(Call);
    auto Whole = fileRange(Code, Call->getSourceRange()),
         Old = fileRange(Code, Slot);
    if (!Function || Declarations::isForDevice(*Function) || !Whole || !Old)
      return Edit.spoil();
    auto Between = [&](SourceLocation From, SourceLocation To) {
      return characters(Code, CharSourceRange::getCharRange(From, To)).str();
    };
    std::string Allocation = Between(Whole->getBegin(), Old->getBegin()) +
                             NewSlot + Between(Old->getEnd(), Whole->getEnd()) +
                             ";";
    std::string Result =
        freshName(Code, Found.Variable->getName(), "result", *Part.Root);
    Lines Body = preparation();
    bool IsVoid = Call->getType()->isVoidType();
    Body.push_back(IsVoid ? Allocation : "auto " + Result + " = " + Allocation);
    if (api::isRuntimeStatus(Call->getType()))
      llvm::append_values(Body, "if (" + Result + " != cudaSuccess)",
                          indentationStep(Code, *Call) + "return " + Result +
                              ";",
                          Result + " = " + copy(upload) + ";");
    else
      Body.push_back(Edit.checkedInLambda(copy(upload), *Call));
    if (!IsVoid)
      Body.push_back("return " + Result + ";");
    Edit.replace(*Whole, Edit.defer(Found.Variable->getName(), "allocate", "",
                                    Body, *Call) +
                             "()");
  }

  Editor &Edit;
  const Unit &Code;
  const Misallocation &Found;
  const Path &Part;
  /// Null where the argument is a sum, as in `rows + i`.
  const Expr *Lvalue;
  const CallExpr *Call;
  std::string Name, Offset;
  std::optional<Statement> Holder;
  bool IsInStatements = false;
};

/// Whether the allocations are all that changes the pointer.
bool staysAsAllocated(const Unit &Code, const Misallocation &Found,
                      ArrayRef<Mention> HostUses) {
  auto Changes = [&](const Mention &Use) {
    if (Use.Is == Mention::AsSymbol)
      return !api::match(*Use.By)->argument(api::Role::Destination);
    if (Use.Is == Mention::Read || Use.Is == Mention::Unevaluated)
      return false;
    std::optional<Path> Used = pathOf(*Use.Part);
    return Use.isForDevice() &&
           (!Used || Used->fields().size() < Found.Part->fields().size() ||
            Used->fields() == Found.Part->fields());
  };
  return llvm::none_of(mentionsOf(Code, *Found.Variable), Changes) &&
         llvm::all_of(HostUses, [&](const Mention &Use) {
           // A stray `&` in a CUDA call is another check's to remove.
           const Stmt *User = Use.By;
           while (isa_and_nonnull<UnaryOperator, ExplicitCastExpr>(User) &&
                  Use.Is == Mention::Escape)
             User = writtenParent(Code, *User);
           return Use.Is == Mention::Read ||
                  (Use.Is == Mention::Escape && User && api::match(*User));
         });
}

} // namespace

std::optional<Fix> publishAllocation(const Unit &Code,
                                     const Misallocation &First,
                                     ArrayRef<Misallocation> All) {
  Editor Edit(Code);
  std::vector<Publisher> Sites;
  for (const Misallocation &Each : All) {
    if (!Each.hasSameSlot(First))
      continue;
    if (!Each.Part)
      return std::nullopt;
    Sites.emplace_back(Edit, Each).rewrite();
  }
  std::vector<Mention> Uses = consequences(Code, First, All);
  bool CanShare = Sites.size() == 1 && staysAsAllocated(Code, First, Uses);
  llvm::DenseSet<SourceLocation> Done;
  for (const Mention &Use : Uses)
    if (Done.insert(Code.AST.getSourceManager().getSpellingLoc(
                        Use.Name->getExprLoc()))
            .second &&
        (!CanShare || !Sites.front().serve(Use)))
      useHostCopy(Edit, *Use.Name);
  return Edit.finish(FixKind::PublishAllocation);
}

} // namespace cuda_tidy
