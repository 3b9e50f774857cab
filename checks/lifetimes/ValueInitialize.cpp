#include "checks/lifetimes/ValueInitialize.h"
#include "checks/edit/Checker.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

AST_MATCHER_P(Stmt, beginsAfter, SourceLocation, Where) {
  return Node.getBeginLoc() > Where;
}

} // namespace

std::optional<Fix> valueInitialize(const Unit &Code, const Region &Host) {
  Editor Edit(Code);
  const auto *Variable = dyn_cast_if_present<VarDecl>(Host.Decl);
  const auto *Call = dyn_cast_if_present<CallExpr>(Host.Origin.Stmt);
  const auto *New = dyn_cast_if_present<CXXNewExpr>(Host.Origin.Stmt);
  if (Host.Is == Region::Variable && Variable && Host.Origin) {
    QualType Type = Variable->getType();
    // A jump must not pass an initialization.
    auto LaterTarget = stmt(anyOf(labelStmt(), switchCase()),
                            beginsAfter(Variable->getLocation()));
    Edit.require(
        Type.isTrivialType(Code.AST) && !Type->isVariablyModifiedType() &&
        !hasMatch(LaterTarget, Host.Origin.In->Function->getBody(), Code.AST));
    bool IsNumber =
        Type->isBuiltinType() && !isa<SubstTemplateTypeParmType>(Type);
    Edit.append(Variable->DeclaratorDecl::getSourceRange(),
                IsNumber ? " = 0" : " = {}");
  } else if (New) {
    Edit.require(New->getAllocatedType().isTrivialType(Code.AST));
    Edit.append(New->getSourceRange(), "()");
  } else if (Call && Host.Allocator && Host.Allocator->Name == "malloc") {
    Edit.replaceCallee(*Call, "calloc");
    Edit.insertArgument(*Call, 0, "1");
  } else if (Call && Host.Allocator && Host.In == Space::Pinned) {
    api::Call Allocation{Call, Host.Allocator};
    const auto *Slot = dyn_cast<UnaryOperator>(
        Allocation.argument(api::Role::Slot)->IgnoreParenCasts());

    if (!Slot || Slot->getOpcode() != UO_AddrOf ||
        !(isDiscarded(Code, *Call) || checkerOf(Code, *Call)))
      return std::nullopt;
    const Expr &Bytes = *Allocation.argument(api::Role::Bytes);
    Edit.require(!hasSideEffects(Code, *Slot) && !hasSideEffects(Code, Bytes));
    Edit.include("string.h", *Call);
    Edit.insertAfter(*Call, {"memset(" + Edit.text(*Slot->getSubExpr()) +
                             ", 0, " + Edit.text(Bytes) + ");"});
  }
  return Edit.finish(FixKind::ValueInitialize);
}

} // namespace cuda_tidy
