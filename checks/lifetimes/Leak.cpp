#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/RawTokens.h"

using namespace clang;

namespace cuda_tidy {

/// For a function with compile errors: whether none of them can hide a release.
/// The pointer is a local that is never copied, and wherever its name is
/// written, it is an argument of a launch or of a CUDA call that compiled.
static bool isWhollyInView(const Unit &Code, const Run &In,
                           const Region &Memory) {
  const auto *Local = dyn_cast_if_present<VarDecl>(Memory.Decl);
  if (!Local || !Local->isLocalVarDecl() || !Local->hasLocalStorage() ||
      Memory.Origin.In->Caller)
    return false;
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::SmallDenseSet<SourceLocation> Understood{
      Sources.getFileLoc(Local->getLocation())};
  for (const Expr *Use : Code.Index.uses(Local)) {
    const Stmt *Taker = parentPastCasts(Code, *Use);
    if (const auto *Address = dyn_cast_if_present<UnaryOperator>(Taker);
        Address && Address->getOpcode() == UO_AddrOf)
      Taker = parentPastCasts(Code, *Address);
    const auto *Call = dyn_cast_if_present<CallExpr>(Taker);
    if (!Call || Call->containsErrors())
      return false;
    std::optional<api::Call> Known = api::match(*Call);
    if (Known ? Known->Entry->Does == api::Action::Release
              : !isa<CUDAKernelCallExpr>(Call))
      return false;
    Understood.insert(Sources.getFileLoc(Use->getExprLoc()));
  }
  return !anyRawToken(
      Code.PP,
      Sources.getExpansionRange(In.Function->getBody()->getSourceRange()),
      [&](const Token &Each) {
        return Each.is(tok::raw_identifier) &&
               !Understood.contains(Each.getLocation()) &&
               (Each.getRawIdentifier() == Local->getName() ||
                Each.getRawIdentifier() == "cudaDeviceReset");
      });
}

void checkLeak(const Unit &Code, Warnings &Found) {
  auto PlaceOf = [](const Site &Origin) {
    return seenFrom(&Origin.In->root(), Origin).Stmt;
  };
  llvm::DenseSet<std::pair<const Stmt *, const Stmt *>> Leaks;
  for (const Run &In : Code.Log.Runs)
    for (const Region *Leaked : In.Leaks)
      if (Leaked->Origin && !In.IsDamaged)
        Leaks.insert({PlaceOf(Leaked->Origin), Leaked->Origin.Stmt});

  for (const Run &In : Code.Log.Runs)
    for (const Region *Leaked : In.Leaks) {
      const Site &Origin = Leaked->Origin;
      if (!Origin || (In.IsDamaged && !isWhollyInView(Code, In, *Leaked)) ||
          !happens(Code, In, Origin, {}))
        continue;
      // A function that leaks by itself is reported, and its callers are not.
      const Frame *Callee = Origin.In;
      while (Callee->Caller &&
             !Leaks.contains({seenFrom(Callee, Origin).Stmt, Origin.Stmt}))
        Callee = Callee->Caller;
      if (Callee->Caller)
        continue;
      bool IsHandle = Leaked->Is == Region::Handle;
      Warning Report{PlaceOf(Origin)->getSourceRange(),
                     IsHandle
                         ? "the handle that is created here is never destroyed"
                         : "the " + describe(Leaked->In).str() +
                               " that is allocated here is never released"};
      if (Origin.In->Caller)
        Report.Notes.push_back({Origin.Stmt->getBeginLoc(),
                                IsHandle ? "created here" : "allocated here"});
      if (IsHandle)
        Report.Advice = "destroy it with '" +
                        Leaked->Allocator->DestroyedBy.str() +
                        "' after its last use";
      else if (const api::Function *Release = api::deallocator(Leaked->From))
        Report.Advice =
            "release it with '" + Release->Name.str() + "' after its last use";
      Found.push_back(std::move(Report));
    }
}

} // namespace cuda_tidy
