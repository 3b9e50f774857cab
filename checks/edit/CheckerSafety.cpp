#include "checks/edit/CheckerSafety.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/SideEffects.h"
#include "checks/syntax/Source.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

StringRef wordOf(const Token &Each) {
  return Each.is(tok::raw_identifier) ? Each.getRawIdentifier() : "";
}

class MacroReader {
public:
  explicit MacroReader(const Unit &Code) : Code(Code) {}

  bool evaluates(StringRef Name, unsigned Position, SourceLocation Use) {
    if (llvm::is_contained({"assert", "sizeof", "decltype"}, Name))
      return false;
    const SourceManager &Sources = Code.AST.getSourceManager();
    const MacroInfo *Macro =
        Name.empty()
            ? nullptr
            : Code.PP.getMacroDefinitionAtLoc(&Code.AST.Idents.get(Name), Use)
                  .getMacroInfo();
    if (!Macro || Sources.isInSystemHeader(Macro->getDefinitionLoc()))
      return true;
    // The entry also ends the search in a macro that names itself.
    auto [Known, IsNew] = Answers.try_emplace({Macro, Position}, true);
    if (!IsNew)
      return Known->second;
    std::vector<Token> Tokens = rawTokens(
        Code, wholeFile(Sources, Sources.getFileID(Macro->getDefinitionLoc())));
    for (size_t At = 0; At + 2 < Tokens.size(); ++At)
      if (Tokens[At].is(tok::hash) && wordOf(Tokens[At + 1]) == "define" &&
          wordOf(Tokens[At + 2]) == Name &&
          !definitionEvaluates(ArrayRef(Tokens).drop_front(At + 3).take_until(
                                   std::mem_fn(&Token::isAtStartOfLine)),
                               Position, Use))
        Known->second = false;
    return Known->second;
  }

private:
  /// Text is what follows the macro's name.
  bool definitionEvaluates(ArrayRef<Token> Text, unsigned Position,
                           SourceLocation Use) {
    if (Text.empty() || Text.front().isNot(tok::l_paren) ||
        Text.front().hasLeadingSpace())
      return Text.empty() || evaluates(wordOf(Text.back()), Position, Use);
    ArrayRef<Token> Head = Text.take_until(
        [](const Token &Each) { return Each.is(tok::r_paren); });
    StringRef Parameter = "__VA_ARGS__";
    unsigned Commas = 0;
    for (const Token &Each : Head) {
      Commas += Each.is(tok::comma);
      if (Commas == Position && !wordOf(Each).empty())
        Parameter = wordOf(Each);
    }
    // The name before each open parenthesis, and the position within it.
    SmallVector<std::pair<StringRef, unsigned>> Open;
    for (size_t At = Head.size() + 1; At < Text.size(); ++At) {
      const Token &Each = Text[At];
      if (Each.is(tok::l_paren))
        Open.emplace_back(wordOf(Text[At - 1]), 0);
      else if (Each.is(tok::r_paren) && !Open.empty())
        Open.pop_back();
      else if (Each.is(tok::comma) && !Open.empty())
        ++Open.back().second;
      else if (wordOf(Each) == Parameter && Text[At - 1].isNot(tok::hash) &&
               llvm::all_of(Open, [&](const auto &Call) {
                 return evaluates(Call.first, Call.second, Use);
               }))
        return true;
    }
    return false;
  }

  const Unit &Code;
  std::map<std::pair<const MacroInfo *, unsigned>, bool> Answers;
};

bool isVaryingStatus(const Unit &Code, const Expr &Value) {
  return api::isRuntimeStatus(Value.IgnoreParenCasts()->getType()) &&
         !constantValue(Code.AST, Value);
}

/// The value of a condition if every status in it is cudaSuccess.
std::optional<bool> onSuccess(const Unit &Code, const Expr &Condition) {
  const Expr &Bare = *Condition.IgnoreParenCasts();
  if (isVaryingStatus(Code, Bare))
    return false;
  if (const auto *Not = dyn_cast<UnaryOperator>(&Bare);
      Not && Not->getOpcode() == UO_LNot) {
    std::optional<bool> Inner = onSuccess(Code, *Not->getSubExpr());
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&Bare);
  if (!Binary)
    return std::nullopt;
  const Expr *Left = Binary->getLHS(), *Right = Binary->getRHS();
  if (Binary->isLogicalOp()) {
    std::optional<bool> A = onSuccess(Code, *Left), B = onSuccess(Code, *Right);
    bool Deciding = Binary->getOpcode() == BO_LOr;
    if (A == Deciding || B == Deciding)
      return Deciding;
    return A == B ? A : std::nullopt;
  }
  if (!isVaryingStatus(Code, *Left))
    std::swap(Left, Right);
  if (!Binary->isEqualityOp() || !isVaryingStatus(Code, *Left))
    return std::nullopt;
  // A status that the caller names may be any.
  return (constantValue(Code.AST, *Right) == 0) ==
         (Binary->getOpcode() == BO_EQ);
}

bool neverReturns(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  return isa<CXXThrowExpr>(Node) || (Call && Call->getDirectCallee() &&
                                     Call->getDirectCallee()->isNoReturn());
}

} // namespace

bool alwaysEvaluates(const Unit &Code, StringRef Name, unsigned Position,
                     SourceLocation Use) {
  return Code.Index.derived<MacroReader>(Code).evaluates(Name, Position, Use);
}

bool objectsToSuccess(const Unit &Code, const Stmt &Node, bool InMacro) {
  const Expr *Condition = nullptr;
  const Stmt *Taken = nullptr, *Skipped = nullptr;
  if (const auto *If = dyn_cast<IfStmt>(&Node))
    std::tie(Condition, Taken, Skipped) =
        std::tuple(If->getCond(), If->getThen(), If->getElse());
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node))
    std::tie(Condition, Taken, Skipped) = std::tuple(
        Choice->getCond(), Choice->getTrueExpr(), Choice->getFalseExpr());
  std::optional<bool> Holds =
      Condition ? onSuccess(Code, *Condition) : std::nullopt;
  if (!Holds)
    return false;
  if (!*Holds)
    std::swap(Taken, Skipped);
  if (!Taken)
    // Failure leaves quietly, so what follows is the complaint.
    return !InMacro && !hasSideEffects(Code, *Skipped) &&
           anyNode(Skipped, [](const Stmt &Part) {
             return isa<ReturnStmt>(Part) &&
                    !cast<ReturnStmt>(Part).getRetValue();
           });
  // It may go on to ask for a later error.
  if (anyNode(Taken,
              [](const Stmt &Part) {
                return isa<CallExpr>(Part) &&
                       api::isRuntimeStatus(cast<Expr>(Part).getType());
              }) &&
      !anyNode(Taken, neverReturns))
    return false;
  return anyNode(Taken, neverReturns) ||
         (!Skipped &&
          (InMacro ? disturbs(Code, Taken) : hasSideEffects(Code, *Taken)));
}

} // namespace cuda_tidy
