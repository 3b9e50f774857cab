// The editor's edits within a statement, and how a fix is put together.
#include "checks/edit/Editor.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

SmallVector<SourceRange> writtenArguments(const CallExpr &Call) {
  SmallVector<SourceRange> Ranges;
  for (const Expr *Argument : Call.arguments())
    if (!isa<CXXDefaultArgExpr>(Argument))
      Ranges.push_back(Argument->getSourceRange());
  return Ranges;
}

Precedence precedenceOf(BinaryOperatorKind Operator) {
  if (BinaryOperator::isMultiplicativeOp(Operator))
    return Precedence::Multiplicative;
  if (BinaryOperator::isAdditiveOp(Operator))
    return Precedence::Additive;
  if (BinaryOperator::isAssignmentOp(Operator))
    return Precedence::Assignment;
  return Operator == BO_Comma ? Precedence::Comma : Precedence::Comparison;
}

} // namespace

Precedence precedenceOf(const Expr &Written) {
  const Expr *Bare = Written.IgnoreImplicit();
  if (isa<ParenExpr>(Bare))
    return Precedence::Postfix;
  Bare = Bare->IgnoreUnlessSpelledInSource();
  if (const auto *Binary = dyn_cast<BinaryOperator>(Bare))
    return precedenceOf(Binary->getOpcode());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Bare)) {
    if (llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow},
                           Call->getOperator()))
      return Precedence::Postfix;
    return Call->isInfixBinaryOp() ? Precedence::Assignment : Precedence::Unary;
  }
  if (isa<AbstractConditionalOperator, CXXThrowExpr,
          CXXRewrittenBinaryOperator>(Bare))
    return Precedence::Assignment;
  return isa<UnaryOperator, CStyleCastExpr, UnaryExprOrTypeTraitExpr,
             CXXNewExpr>(Bare)
             ? Precedence::Unary
             : Precedence::Postfix;
}

std::optional<Fix> Editor::finish(FixKind Kind, std::string Explanation) const {
  if (IsSpoiled)
    return std::nullopt;
  Editor Landed = *this;
  Landed.land();
  return Landed.assemble(Kind, std::move(Explanation));
}

std::optional<Fix> Editor::assemble(FixKind Kind,
                                    std::string Explanation) const {
  std::vector<Change> All = Changes;
  for (const StatementChange &Planned : Statements)
    if (!layOut(Planned, All))
      return std::nullopt;
  if (IsSpoiled || All.empty())
    return std::nullopt;
  std::multimap<std::tuple<SourceLocation, SourceLocation, int>, Change> Sorted;
  for (const Change &Each : All) {
    std::tuple Key(Each.Range.getBegin(), Each.Range.getEnd(), Each.Rank);
    // Instances of a template, and expansions of an argument, repeat an edit.
    if (llvm::none_of(
            llvm::make_range(Sorted.equal_range(Key)),
            [&](const auto &Known) { return Known.second.Text == Each.Text; }))
      Sorted.emplace(Key, Each);
  }

  Fix Result{Kind, {}, std::move(Explanation)};
  for (const Change &Each : llvm::make_second_range(Sorted)) {
    FixItHint *Last = Result.Edits.empty() ? nullptr : &Result.Edits.back();
    if (!Last || Last->RemoveRange.getEnd() < Each.Range.getBegin()) {
      Result.Edits.push_back(
          FixItHint::CreateReplacement(Each.Range, Each.Text));
    } else if (Last->RemoveRange.getEnd() == Each.Range.getBegin()) {
      Last->RemoveRange.setEnd(Each.Range.getEnd());
      Last->CodeToInsert += Each.Text;
    } else {
      return std::nullopt;
    }
  }
  // Clang takes the blank after a removal with it, which would be the start of
  // the next line's indentation.
  for (FixItHint &Each : Result.Edits)
    if (SourceLocation End = Each.RemoveRange.getEnd();
        Each.CodeToInsert.empty() && lineAfter(Code, End).starts_with(" ")) {
      Each.RemoveRange.setEnd(End.getLocWithOffset(1));
      Each.CodeToInsert = " ";
    }
  return Result;
}

std::string Editor::text(const Stmt &Written) {
  return need(sourceText(Code, Written.getSourceRange()));
}

std::string Editor::operand(const Expr &Written, Precedence Needed) {
  return precedenceOf(Written) < Needed ? "(" + text(Written) + ")"
                                        : text(Written);
}

std::string Editor::addressOf(const Expr &Lvalue) {
  const auto *Star = dyn_cast<UnaryOperator>(Lvalue.IgnoreParens());
  if (Star && Star->getOpcode() == UO_Deref &&
      fileRange(Code, Star->getSubExpr()->getSourceRange()))
    return text(*Star->getSubExpr());
  return "&" + operand(Lvalue, Precedence::Unary);
}

std::string Editor::typeOf(const Expr &Value) {
  return typeOf(Value.getType(), Value, false);
}

std::string Editor::pointeeTypeOf(const Expr &Pointer) {
  return typeOf(Pointer.getType()->getPointeeType(), Pointer, true);
}

std::string Editor::typeOf(QualType Type, const Expr &At, bool Dereferenced) {
  if (auto Name = spellType(Code, Type.getUnqualifiedType(), At))
    return *Name;
  require(!Type->isArrayType());
  include("type_traits", At);
  return "typename std::decay<decltype(" +
         (Dereferenced ? "*" + operand(At, Precedence::Unary) : text(At)) +
         ")>::type";
}

void Editor::replace(const Expr &Old, StringRef New) {
  if (expansions(Code, Old).size() > 1 && !isa<CallExpr>(Old)) {
    // All expansions put it to one use if that use is in the argument too.
    const Stmt *User = writtenParent(Code, Old);
    auto Range = User ? fileRange(Code, User->getSourceRange()) : std::nullopt;
    require(Range &&
            Range->getBegin() !=
                Code.AST.getSourceManager().getExpansionLoc(Old.getBeginLoc()));
  }
  replace(Old.getSourceRange(), New);
  Rewrites.push_back({&Old, New.str()});
}

void Editor::replace(SourceRange Tokens, StringRef New) {
  replace(need(fileRange(Code, Tokens)), New);
}

void Editor::prepend(SourceRange Tokens, StringRef New) {
  insert(need(fileRange(Code, Tokens)).getBegin(), New);
}

void Editor::append(SourceRange Tokens, StringRef New) {
  insert(need(fileRange(Code, Tokens)).getEnd(), New);
}

void Editor::remove(SourceRange Tokens) {
  auto Range = fileRange(Code, Tokens);
  if (!Range)
    return spoil();
  StringRef Rest = lineAfter(Code, Range->getEnd());
  Range->setEnd(
      Range->getEnd().getLocWithOffset(Rest.size() - Rest.ltrim().size()));
  replace(*Range, "");
}

void Editor::replace(CharSourceRange Characters, StringRef New) {
  if (Characters.isInvalid())
    return spoil();
  Changes.push_back({Characters, New.str()});
}

void Editor::insert(SourceLocation Where, StringRef New) {
  replace(CharSourceRange::getCharRange(Where, Where), New);
}

void Editor::replaceCallee(const CallExpr &Call, StringRef New) {
  replace(Call.getCallee()->getSourceRange(), New);
  Rewrites.push_back({Call.getCallee(), New.str()});
}

void Editor::insertArgument(const CallExpr &Call, unsigned Position,
                            StringRef New) {
  auto Arguments = writtenArguments(Call);
  // A comma must not land in the arguments of a macro that writes the call.
  require(fileRange(Code, Call.getRParenLoc()) && Position <= Arguments.size());
  if (Position < Arguments.size())
    prepend(Arguments[Position], New.str() + ", ");
  else if (Arguments.empty())
    prepend(Call.getRParenLoc(), New);
  else
    append(Arguments.back(), ", " + New.str());
}

void Editor::removeArgument(const CallExpr &Call, unsigned Position,
                            unsigned Count) {
  require(fileRange(Code, Call.getRParenLoc()).has_value());
  removeFromList(writtenArguments(Call), Position, Count);
}

void Editor::removeFromList(ArrayRef<SourceRange> Items, unsigned Position,
                            unsigned Count) {
  if (Position >= Items.size())
    return;
  size_t End = std::min<size_t>(Position + Count, Items.size());
  auto RangeOf = [&](size_t Index) {
    return need(fileRange(Code, Items[Index]));
  };
  SourceLocation From = RangeOf(Position).getBegin();
  SourceLocation To = RangeOf(End - 1).getEnd();
  if (End < Items.size())
    To = RangeOf(End).getBegin();
  else if (Position > 0)
    From = RangeOf(Position - 1).getEnd();
  auto Range = CharSourceRange::getCharRange(From, To);
  // Half of an #if must not go.
  require(!IsSpoiled && From < To && !characters(Code, Range).contains('#'));
  replace(Range, "");
}

} // namespace cuda_tidy
