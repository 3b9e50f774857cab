#include "checks/syntax/CountedLoop.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

/// The comparison of a variable with its limit, as a loop's condition.
static StatementMatcher limitTest(const DeclarationMatcher &Counter) {
  auto Test = binaryOperator(hasAnyOperatorName("<", "<=", ">", ">="),
                             hasLHS(namesVariable(Counter)),
                             hasRHS(hasType(isInteger())));
  return expr(ignoringImplicit(ignoringParens(Test.bind("test"))));
}

CountedLoop countingOf(const ParsedUnit &Code, const ForStmt &For,
                       const VarDecl &Counter) {
  CountedLoop Found{&For, &Counter};
  auto TheCounter = varDecl(isEntity(&Counter));

  auto First = expr().bind("first");
  auto Declares =
      declStmt(hasSingleDecl(varDecl(TheCounter, hasInitializer(First))));
  auto Sets = binaryOperator(hasOperatorName("="),
                             hasLHS(namesVariable(TheCounter)), hasRHS(First));
  Found.First = selectNode<Expr>("first", stmt(anyOf(Declares, Sets)),
                                 For.getInit(), Code.AST);

  if (const auto *Test = selectNode<BinaryOperator>(
          "test", limitTest(TheCounter), For.getCond(), Code.AST)) {
    BinaryOperatorKind Compares = Test->getOpcode();
    Found.Limit = Test->getRHS();
    Found.IncludesLimit = Compares == BO_LE || Compares == BO_GE;
    Found.IsLimitAbove = Compares == BO_LT || Compares == BO_LE;
  }

  Found.Advances = mentions(For.getInc(), Counter);
  auto ByOne = unaryOperator(hasAnyOperatorName("++", "--"),
                             hasUnaryOperand(namesVariable(TheCounter)));
  auto ByAmount =
      binaryOperator(isAssignmentOperator(), unless(hasOperatorName("=")),
                     hasLHS(namesVariable(TheCounter)));
  if (isMatch(ByOne, For.getInc(), Code.AST)) {
    Found.Step = cast<UnaryOperator>(For.getInc())->isIncrementOp() ? 1 : -1;
  } else if (isMatch(ByAmount, For.getInc(), Code.AST)) {
    const auto &Update = *cast<BinaryOperator>(For.getInc());
    int64_t Amount = constantValue(Code.AST, *Update.getRHS()).value_or(0);
    Found.Step = Update.getOpcode() == BO_AddAssign ? Amount : 0;
    Found.Skips = Amount > 1;
  }
  return Found;
}

std::optional<CountedLoop> asCountedLoop(const ParsedUnit &Code,
                                         const Stmt &Loop) {
  auto Local = varDecl(hasLocalStorage(), hasType(isInteger())).bind("counter");
  const auto *Counter = selectNode<VarDecl>(
      "counter", forStmt(hasCondition(limitTest(Local))), &Loop, Code.AST);
  if (!Counter || Code.AST.getIntWidth(Counter->getType()) < 32)
    return std::nullopt;
  CountedLoop Found = countingOf(Code, cast<ForStmt>(Loop), *Counter);
  if (!Found.First || isa<InitListExpr>(Found.First) || Found.Step == 0 ||
      (Found.Step > 0) != Found.IsLimitAbove)
    return std::nullopt;
  return Found;
}

} // namespace cuda_tidy
