#include "checks/order/Overlap.h"
#include "checks/order/Synchronize.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

struct Race {
  const Access *Use;
  const PendingWork *Work;
};

/// Whether the wait that is missing before an access would also end this work.
bool waitWouldCover(const Race &Earlier, const PendingWork &Work) {
  return Work.At.Order < Earlier.Use->At.Order &&
         (!Earlier.Work->StreamArgument ||
          Earlier.Work->Stream.Target == Work.Stream.Target ||
          Earlier.Work->Pointer.Target == Work.Pointer.Target);
}

Warning report(const Unit &Code, const Run &In, const Access &Use,
               const PendingWork &Work) {
  Site Blamed = blameSince(Work.At, Use.Pointer, Use.At);
  Warning Found{
      Blamed.Stmt->getSourceRange(),
      llvm::formatv("host code {0} {1} that the device may still be {2}; the "
                    "result depends on timing",
                    Use.Writes ? "writes" : "reads",
                    describe(Use.Pointer.space()),
                    Work.Writes ? "writing" : "reading"),
      {{Work.At.Stmt->getBeginLoc(),
        "this returns before its work is done, and nothing waits for it"}}};
  if (Blamed.Stmt != Use.At.Stmt)
    Found.Notes.push_back({Use.At.Stmt->getBeginLoc(), "accessed here"});
  noteOrigin(Code, Use.Pointer, Use.At, Found);
  Found.Repair = synchronize(Code, In, Use, Work);
  Found.Advice = "wait for the work first, with cudaStreamSynchronize or "
                 "cudaDeviceSynchronize";
  return Found;
}

} // namespace

void checkMissingSynchronization(const Unit &Code, Warnings &Found) {
  for (const Run &Each : Code.Log.Runs) {
    // The statement that would have waited may be among those that are missing.
    if (Each.IsDamaged)
      continue;
    SmallVector<Race> Reported;
    for (const Access &Use : Each.Accesses) {
      const auto *Work =
          llvm::find_if(Use.Pending, [&](const PendingWork &Queued) {
            return overlaps(Queued, Use) &&
                   happens(Code, Each, Queued.Touched, Queued.Pointer);
          });
      if (Work == Use.Pending.end() || isGone(Use.AfterRelease) ||
          llvm::any_of(Reported,
                       [&](const Race &Earlier) {
                         return waitWouldCover(Earlier, *Work);
                       }) ||
          !happens(Code, Each, Use))
        continue;
      Reported.push_back({&Use, Work});
      Found.push_back(report(Code, Each, Use, *Work));
    }
  }
}

} // namespace cuda_tidy
