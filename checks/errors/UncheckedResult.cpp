#include "checks/edit/Checker.h"
#include "checks/edit/Editor.h"

using namespace clang;

namespace cuda_tidy {

static bool ignoresStatus(const Unit &Code, const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || !api::isStatus(Call.getType()) ||
      Code.Index.isUserCode(*Callee) || !Callee->getIdentifier())
    return false;
  const api::Function *Entry = api::lookup(*Callee);
  return !(Entry && Entry->Does == api::Action::LastError) &&
         isDiscarded(Code, Call) &&
         !isa_and_nonnull<ExplicitCastExpr>(writtenParent(Code, Call));
}

static std::optional<Fix> wrap(const Unit &Code, const CallExpr &Call) {
  std::optional<Checker> Check = checkerAt(Code, Call);
  std::optional<Statement> Whole = statementOf(Code, Call);
  // A function that takes a status may be the one that the checker calls.
  bool HandlesErrors = llvm::any_of(
      Code.Index.function(&Call)->parameters(),
      [](const ParmVarDecl *Each) { return api::isStatus(Each->getType()); });
  const auto *Alone = Whole ? dyn_cast<Expr>(Whole->Node) : nullptr;
  if (!Check || !Alone || Alone->IgnoreImplicit() != &Call || HandlesErrors ||
      !api::isRuntimeStatus(Call.getType()))
    return std::nullopt;
  Editor Edit(Code);
  if (isa<CompoundStmt, SwitchCase>(Whole->Parent)) {
    Edit.prepend(Call.getSourceRange(), Check->Before);
    Edit.append(Call.getSourceRange(), Check->After);
  } else {
    // A macro need not be one statement.
    Edit.replaceStatement(Call, {Check->wrap(Edit.text(Call)) + ";"});
  }
  return Edit.finish(FixKind::WrapInChecker);
}

void checkUncheckedResult(const Unit &Code, Warnings &Out) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  // A call in a macro's body is reported at the macro's first use.
  llvm::DenseSet<SourceLocation> Reported;
  for (const FunctionDecl *Function : Code.Index.functions())
    forEachNode(Function->getBody(), [&](const Stmt &Node) {
      const auto *Call = dyn_cast<CallExpr>(&Node);
      if (!Call || !ignoresStatus(Code, *Call) ||
          Code.Index.function(Call) != Function ||
          !Reported.insert(Sources.getSpellingLoc(Call->getRParenLoc())).second)
        return;
      const api::Function *Entry = api::lookup(*Call->getDirectCallee());
      StringRef Name = Entry ? Entry->Name : Call->getDirectCallee()->getName();
      Out.push_back({Call->getSourceRange(),
                     "the status of '" + Name.str() +
                         "' is ignored, so a failure goes unnoticed",
                     {},
                     wrap(Code, *Call),
                     "test the status, or cast it to void"});
    });
}

} // namespace cuda_tidy
