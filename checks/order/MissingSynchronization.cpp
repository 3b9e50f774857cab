#include "checks/order/Conflicts.h"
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
  const Operation *Work;
};

/// Whether the wait that is missing before an access would also end this work.
bool waitWouldCover(const Race &Earlier, const Operation &Work) {
  return Work.At.Order < Earlier.Use->At.Order &&
         (Earlier.Work->Stream.mayCover(Work.Stream) ||
          Work.touches(Earlier.Use->Pointer.Target));
}

Warning report(const Unit &Code, const Run &In, const Access &Use,
               const Operation &Work, const Access &Theirs) {
  Site Blamed = blameSince(Work.At, Use.Pointer, Use.At);
  Warning Found{
      Blamed.Stmt->getSourceRange(),
      llvm::formatv("host code {0} {1} that the device may still be {2}; the "
                    "result depends on timing",
                    Use.Writes ? "writes" : "reads",
                    describe(Use.Pointer.space()),
                    Theirs.Writes ? "writing" : "reading"),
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
    Conflicts Pairs(Code, Each);
    SmallVector<Race> Reported;
    // Intent: a kernel that talks to the host is meant to run beside it.
    auto TalksToHost = [&](const Operation *Work) {
      return Work->SignalsTo == Operation::System ||
             Pairs.spins(*Work, /*OnHostMemory=*/true);
    };
    for (const Access &Use : Each.Accesses) {
      if (Use.Guard || isGone(Use.AfterRelease) ||
          llvm::any_of(Use.Pending, TalksToHost))
        continue;
      for (const Operation *Work : Use.Pending) {
        if (llvm::any_of(Reported, [&](const Race &Earlier) {
              return waitWouldCover(Earlier, *Work);
            }))
          continue;
        if (const Access *Theirs = Pairs.find(*Work, Use)) {
          Reported.push_back({&Use, Work});
          Found.push_back(report(Code, Each, Use, *Work, *Theirs));
        }
      }
    }
  }
}

} // namespace cuda_tidy
