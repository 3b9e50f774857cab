#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"

using namespace clang;

namespace cuda_tidy {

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
      if (!Origin || In.IsDamaged || !happens(Code, In, Origin, {}))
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
