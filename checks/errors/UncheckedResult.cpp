#include "checks/edit/Checker.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

namespace {
AST_MATCHER(NamedDecl, hasIdentifier) { return Node.getIdentifier(); }
} // namespace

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
  auto CallsLibrary =
      callee(functionDecl(unless(isUserCode(&Code)), hasIdentifier()));
  auto IsIgnored = expr(isDiscardedValue(&Code),
                        unless(hasWrittenParent(&Code, explicitCastExpr())));
  auto IgnoredStatus =
      callExpr(hasType(isStatus()), CallsLibrary,
               unless(performs(api::Action::LastError)), IsIgnored)
          .bind("call");
  auto Caller = functionDecl(hasBody(eachNode(IgnoredStatus))).bind("caller");

  const SourceManager &Sources = Code.AST.getSourceManager();
  // A call in a macro's body is reported at the macro's first use.
  llvm::DenseSet<SourceLocation> Reported;
  for (const BoundNodes &Each :
       matchAmong(Caller, Code.Index.functions(), Code.AST)) {
    const auto *Call = Each.getNodeAs<CallExpr>("call");
    if (Code.Index.function(Call) != Each.getNodeAs<FunctionDecl>("caller") ||
        !Reported.insert(Sources.getSpellingLoc(Call->getRParenLoc())).second)
      continue;
    const api::Function *Entry = api::lookup(*Call->getDirectCallee());
    StringRef Name = Entry ? Entry->Name : Call->getDirectCallee()->getName();
    Out.push_back({Call->getSourceRange(),
                   "the status of '" + Name.str() +
                       "' is ignored, so a failure goes unnoticed",
                   {},
                   wrap(Code, *Call),
                   "test the status, or cast it to void"});
  }
}

} // namespace cuda_tidy
