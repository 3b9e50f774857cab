#include "checks/pointers/ContradictoryUses.h"
#include "checks/pointers/HostAccess.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy {
namespace {

std::string verb(const Access &Logged) {
  return Logged.Writes ? "writes" : "reads";
}

std::string describeAccess(const Unit &Code, const Access &Logged,
                           const Site &Blamed) {
  std::string What = quote(Code, *Blamed.Stmt);
  const auto *Call = dyn_cast_or_null<CallExpr>(Logged.Call);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Blamed.In != Logged.At.In)
    Callee = Logged.At.In->Function;
  std::string Who =
      Callee ? "'" + Callee->getNameAsString() + "' runs on the host and"
             : "host code";
  return Who + " " + verb(Logged) + " device memory through " + What +
         "; the CPU cannot reach that memory, so the program will crash";
}

/// The group's accesses that one call, or the code itself, is to blame for.
struct Finding {
  const Run *In;
  const Access *First;
  Site Blamed;
};

} // namespace

void checkDevicePointerDereference(const Unit &Code, Warnings &Found) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::DenseMap<const Stmt *, const Stmt *> Within;
  llvm::DenseMap<const Stmt *, AccessGroup> Groups;
  llvm::MapVector<const Stmt *, Finding> Findings;
  for (const Run &Each : Code.Log.Runs)
    for (const Access &Logged : Each.Accesses) {
      if (!isHostAccessToDevice(Logged) || isGone(Logged.AfterRelease) ||
          !happens(Code, Each, Logged))
        continue;
      const Stmt *&Holder = Within[Logged.At.Stmt];
      if (!Holder) {
        AccessGroup Group = groupOf(Code, Logged);
        Holder = Group.Within;
        Groups.try_emplace(Holder, std::move(Group));
      }
      Groups[Holder].All.push_back(&Logged);

      Site Blamed = blame(Logged.Pointer, Logged.At);
      bool IsAtCall = Blamed.In != Logged.At.In;
      Finding &Known =
          Findings
              .try_emplace(IsAtCall ? seenFrom(Blamed.In, Logged.At).Stmt
                                    : Holder,
                           Finding{&Each, &Logged, Blamed})
              .first->second;
      // The right side of an assignment runs first, but is not read first.
      if (!IsAtCall &&
          Sources.isBeforeInTranslationUnit(
              Sources.getFileLoc(Blamed.Stmt->getBeginLoc()),
              Sources.getFileLoc(Known.Blamed.Stmt->getBeginLoc())))
        Known = {&Each, &Logged, Blamed};
    }

  // Of several calls of one helper, the first carries the helper's fix.
  llvm::DenseMap<SourceLocation, SourceLocation> Carriers;
  for (const auto &[In, First, Blamed] : llvm::make_second_range(Findings)) {
    Warning Report{Blamed.Stmt->getSourceRange(),
                   describeAccess(Code, *First, Blamed)};
    noteOrigin(Code, First->Pointer, First->At, Report);
    notePath(Code, First->Pointer, First->At,
             "the host " + verb(*First) + " it here", Report);
    // With a guard, the same code is right for the other memory. A plain copy
    // would not wait for PyTorch's stream.
    bool IsTensor = First->Pointer.Target->Tensor;
    if (!First->Guard && !IsTensor) {
      const AccessGroup &Group = Groups[Within[First->At.Stmt]];
      Report.Repair = repairAccesses(Code, Group, *First, Blamed);
      offerHostTwin(Code, *In, Group, *First, Blamed, Report);
    }
    Report.Advice =
        IsTensor ? "read it with item(), or use the result of cpu()"
                 : "copy the data with cudaMemcpy, do the work in a kernel, "
                   "or allocate with cudaMallocManaged";
    SourceLocation Here = Sources.getFileLoc(Report.Range.getBegin());
    if (Report.Repair &&
        Carriers.try_emplace(Report.Repair->Edits.back().RemoveRange.getBegin(),
                             Here)
                .first->second != Here) {
      Report.Repair.reset();
      Report.Advice = "the fix for an earlier call repairs this one too";
    }
    Found.push_back(std::move(Report));
  }
  findHostUsesOfDevicePointers(Code, Found);
}

} // namespace cuda_tidy
