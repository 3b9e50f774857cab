// Gives each expression its value, from the values of its operands. An lvalue
// evaluates to its address, and so does a struct.
#pragma once

#include "checks/engine/Component.h"

namespace cuda_tidy {

class Expressions : Component {
public:
  using Component::Component;

  void execute(const FlowGraph::Step &Next);
  /// Evaluates an expression that is no part of the CFG.
  Value evaluateTree(const clang::Expr *Node);
  /// A constant, or a construct with no rule of its own.
  Value evaluateUnknown(const clang::Expr &Node);
  /// Where the value of a `?:` is kept; with null, that of the function.
  Value slot(const clang::Stmt *For);

private:
  Value evaluate(const clang::Expr &Node);
  Value evaluateCast(const clang::CastExpr &Cast);
  Value evaluateMember(const clang::MemberExpr &Member);
};

} // namespace cuda_tidy
