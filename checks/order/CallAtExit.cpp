#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Types.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the program names the error that a call gets at exit.
bool expectsUnloading(const Unit &Code) {
  return llvm::any_of(
      Code.AST.getTranslationUnitDecl()->lookup(
          &Code.AST.Idents.get("cudaErrorCudartUnloading")),
      [&](const NamedDecl *Error) {
        // A table of error names only spells it.
        return llvm::any_of(Code.Index.uses(Error), [&](const Expr *Use) {
          return isa_and_present<BinaryOperator>(parentPastCasts(Code, *Use));
        });
      });
}

bool isChecked(const Unit &Code, const ApiCall &Call) {
  if (!api::isRuntimeStatus(Call.Expr->getType()) ||
      isDiscarded(Code, *Call.Expr))
    return false;
  const auto *Kept =
      dyn_cast_if_present<DeclStmt>(writtenParent(Code, *Call.Expr));
  return !Kept || llvm::any_of(Kept->decls(), [&](const Decl *Status) {
    return llvm::any_of(Code.Index.uses(Status), [&](const Expr *Use) {
      return !isDiscarded(Code, *Use);
    });
  });
}

const Run *runOf(const Unit &Code, const FunctionDecl *Function) {
  auto Found = llvm::find_if(Code.Log.Runs, [&](const Run &Each) {
    return declaresSameEntity(Each.Function, Function);
  });
  return Found == Code.Log.Runs.end() ? nullptr : &*Found;
}

/// Objects go in the reverse order of their construction, so one that starts
/// the runtime, or that is made after it has started, goes before the runtime.
bool mayStartRuntime(const Unit &Code, const VarDecl &Global) {
  return anyNode(Global.getInit(), [&](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    const auto *Construction = dyn_cast<CXXConstructExpr>(&Node);
    const FunctionDecl *Callee = Call           ? Call->getDirectCallee()
                                 : Construction ? Construction->getConstructor()
                                                : nullptr;
    if (!Callee || Callee->isConstexpr() || Callee->isTrivial())
      return false;
    if (const Run *Made = runOf(Code, Callee))
      return !Made->Operations.empty() || !Made->BlindSpots.empty();
    return !Callee->isImplicit() &&
           (Call || !Callee->getParent()->getParent()->isStdNamespace());
  });
}

void inspect(const Unit &Code, const Run &In, const VarDecl *Global,
             Warnings &Found) {
  Site Exit{nullptr, nullptr, Global ? 0 : *In.ExitsAt};
  llvm::SmallPtrSet<const Frame *, 2> Reported;
  for (const ApiCall &Call : In.Calls) {
    if (Call.At.Order < Exit.Order || !isChecked(Code, Call))
      continue;
    const Frame *Destructor = Call.At.In;
    while (Destructor->Depth > (Global ? 0U : 1U))
      Destructor = Destructor->Caller;
    // A test in the destructor may find that the object has been closed.
    bool IsGuarded =
        llvm::any_of(branches(Call.At.Path), [&](const BranchCondition &Taken) {
          return Taken.isBranch() && Taken.In->isWithin(Destructor);
        });
    if (IsGuarded || !happens(Code, In, Call.At, {}) ||
        !Reported.insert(Destructor).second)
      continue;
    Warning Report{Call.Expr->getSourceRange(),
                   "'" + Call.Entry->Name.str() +
                       "' runs in the destructor of a global, after CUDA has "
                       "shut down; it fails, and its status is checked"};
    if (Global)
      Report.Notes.push_back(
          {Global->getLocation(), "the global is declared here"});
    Report.Advice = "destroy the object before main returns, or accept "
                    "cudaErrorCudartUnloading";
    Found.push_back(std::move(Report));
  }
}

} // namespace

void checkCallAtExit(const Unit &Code, Warnings &Found) {
  llvm::SmallVector<const VarDecl *> Objects;
  for (const VarDecl *Global : Code.Index.globals())
    if (Global->isThisDeclarationADefinition() && !Global->isTemplated() &&
        Global->getType().isDestructedType())
      Objects.push_back(Global);
  if (Objects.empty() || expectsUnloading(Code) ||
      llvm::any_of(Objects, [&](const VarDecl *Global) {
        return mayStartRuntime(Code, *Global);
      }))
    return;
  for (const VarDecl *Global : Objects)
    if (const CXXRecordDecl *Class = Global->getType()->getAsCXXRecordDecl())
      if (const Run *In = runOf(Code, Class->getDestructor());
          In && !In->IsDamaged)
        inspect(Code, *In, Global, Found);
  // A run of main knows what the objects hold by then.
  for (const Run &In : Code.Log.Runs)
    if (In.ExitsAt && !In.IsDamaged)
      inspect(Code, In, nullptr, Found);
}

} // namespace cuda_tidy
