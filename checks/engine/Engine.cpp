#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {

Component::Component(Engine &Eng)
    : Eng(Eng), TU(Eng.TU), AST(Eng.AST), Numbers(Eng.Numbers), Heap(Eng.Heap),
      Entries(Eng.Entries), Active(Eng.Active) {}

Site Engine::site(const Stmt *At) {
  PathCondition Path = Heap.Now.Path;
  // A directive decides which side runs it, and what its pointers are.
  if (Active->IsOffloaded)
    Path = Heap.Conditions.extend(
        Path, {nullptr, BranchCondition::Choice,
               Numbers.symbol(Origin::Offloading, Bool), Active->In});
  return {At, Active->In, ++TU.Clock, Path};
}

void Engine::run(bool OnDevice, Analysis::Outcome &Result) {
  const FunctionDecl &Function = *Entries.Function;
  const FlowGraph *Graph = TU.graphOf(Function);
  Entries.Followed.insert(&Function);
  Entries.IsDamaged = TU.Declared.isDamaged(Function);
  if (!Graph) {
    // A compile error is reported as that.
    Result.IsOverBudget = !AST.getDiagnostics().hasErrorOccurred();
    return;
  }
  Activation Root{new (TU.Log.Storage)
                      Frame{&Function, nullptr, nullptr, OnDevice},
                  *Graph};
  Active = &Root;
  if (OnDevice)
    Kernels.assumeAnyLaunch();
  else if (!TU.mayCallCuda(*Graph))
    FollowsPlainUntil = budget::WithoutCuda;
  Calls.bindInputs();
  if (Function.isMain())
    Births.initializeGlobals();
  Value Returned;
  if (Flow.runBody()) {
    QualType Type = Function.getReturnType();
    Returned = Heap.load(Exprs.slot(nullptr), 8,
                         isAddress(Type) || isAggregate(Type) ? Store::Address
                                                              : Store::Integer);
    if (Function.isMain())
      Births.destroyGlobals();
    Placement.confirmByReleases();
    Lives.findLeaks(Returned);
  }
  Result.Effects = Effects.summarize(Returned);
  Result.Cost = Steps + Saved + 1;
  Result.IsPlain = !HasCalledCuda && Entries.Operations.empty() &&
                   llvm::none_of(Heap.objects(), belongsToCuda);
  Result.IsOverBudget = Steps > budget::Run;
  Result.IsCutShort = OnDevice && Kernels.Threads->IsOverBudget;
  Result.HoldersRead = std::move(Heap.HoldersRead);
  Active = nullptr;
}

} // namespace cuda_tidy
