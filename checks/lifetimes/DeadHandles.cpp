#include "checks/lifetimes/DeadHandles.h"
#include "checks/lifetimes/Pinning.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"

using namespace clang;

namespace cuda_tidy {

static Warning report(const Unit &Code, const Operation &User) {
  const Released &Gone = *User.DeadSince;
  const Site &At = User.At;
  if (User.Replayed.empty() || User.Dead.Target->Is == Region::Handle) {
    bool IsAgain = User.Entry && User.Entry->Does == api::Action::DestroyHandle;
    Warning Found{
        (Gone.ByCopy ? Gone.ByCopy : blameSince(Gone.At, User.Dead, At).Stmt)
            ->getSourceRange(),
        IsAgain
            ? "a handle is destroyed a second time; the call fails or crashes"
            : "a handle is used after it was destroyed; the call fails or "
              "crashes",
        {{Gone.At.Stmt->getBeginLoc(),
          Gone.ByCopy ? "the destructor of this copy destroys it here"
                      : "destroyed here"}}};
    if (Found.Range != At.Stmt->getSourceRange())
      Found.Notes.push_back({At.Stmt->getBeginLoc(), "used here"});
    Found.Advice = "destroy it once, after its last use";
    return Found;
  }
  Warning Found{At.Stmt->getSourceRange(),
                "the graph uses memory that was released after its capture; "
                "the launch fails, or touches another buffer"};
  noteOrigin(Code, User.Dead, At, Found);
  Found.Notes.push_back({Gone.At.Stmt->getBeginLoc(), "released here"});
  Found.Advice = "release it after the last launch, or capture the graph anew";
  return Found;
}

void findDeadHandles(const Unit &Code, const Run &In, Warnings &Found) {
  llvm::SmallPtrSet<const Region *, 2> Reported;
  for (const Operation *User : In.Operations)
    if (User->DeadSince && !Reported.contains(User->Dead.Target) &&
        happensAfter(Code, In, User->At, User->Dead, *User->DeadSince)) {
      Reported.insert(User->Dead.Target);
      Found.push_back(report(Code, *User));
    }
  for (const Access &Use : In.Accesses) {
    const Region *Memory = Use.Pointer.region();
    if (!Memory || !Memory->IsRegistered || Use.By != Agent::Device ||
        Reported.contains(Memory) || Code.Options.PageableMemoryAccess)
      continue;
    const ApiCall *Last = lastPinning(In, *Memory, hostSite(Use));
    if (!Last || Last->Entry->Does != api::Action::Unregister ||
        !happens(Code, In, Use))
      continue;
    Reported.insert(Memory);
    Found.push_back(
        {blameSince(Last->At, Use.Pointer, Use.At).Stmt->getSourceRange(),
         "the device uses host memory that is no longer registered; the "
         "kernel fails",
         {{Last->Expr->getBeginLoc(), "unregistered here"}},
         std::nullopt,
         "unregister it after its last use"});
  }
}

} // namespace cuda_tidy
