#include "checks/edit/Twins.h"
#include "checks/lifetimes/Forgotten.h"
#include "checks/lifetimes/HostRelease.h"
#include "checks/lifetimes/MatchingFree.h"
#include "checks/lifetimes/Pinning.h"
#include "checks/lifetimes/UnsetRelease.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace cuda_tidy {
namespace {

std::string releaser(const Release &Freed) {
  if (Freed.Entry)
    return Freed.Entry->Name.str();
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(Freed.At.Stmt))
    return Delete->isArrayForm() ? "delete[]" : "delete";
  return Freed.Argument && isa<CallExpr>(Freed.At.Stmt) ? "this call"
                                                        : "the deleter";
}

std::string explain(const Release &Freed, Mismatch Wrong) {
  const Region *Memory = Freed.Pointer.Target;
  std::string Given;
  if (Wrong == Mismatch::PointerAddress)
    Given = "the address of a pointer instead of the pointer";
  else if (Wrong == Mismatch::Interior)
    Given = "a pointer into the middle of an allocation";
  else if (Memory->From == Family::Container)
    Given = "memory that a container owns";
  else if (Memory->From == Family::NotAllocated)
    Given = "memory that was never allocated";
  else
    Given = llvm::formatv("{0}, which needs {1}", describe(Memory->In),
                          matchingRelease(*Memory));
  return llvm::formatv("{0} is given {1}; {2}", releaser(Freed), Given,
                       isCudaFamily(Freed.As)
                           ? "the call fails and releases nothing"
                           : "it crashes or corrupts the heap");
}

/// Either the call or its operand is wrong.
void repair(const Unit &Code, const Run &In, const Release &Freed,
            Warning &To) {
  std::vector<Fix> Others =
      releaseForgotten(Code, In, Freed, FixKind::FreeOtherBuffer,
                       "if the call is right, release");
  if (matchingRelease(*Freed.Pointer.Target).empty() ||
      isStillNeeded(Code, In, Freed))
    offerReadings(To, std::nullopt, std::move(Others), {});
  else
    offerReadings(To, useMatchingFree(Code, In, Freed), {}, std::move(Others));
  // Other functions may still need memory that was not allocated in this run.
  if (To.Repair && To.Repair->IsGuess &&
      Freed.Pointer.Target->Is == Region::Input &&
      !isa<CXXDestructorDecl>(Freed.At.In->Function))
    To.Alternatives.push_back(*std::exchange(To.Repair, std::nullopt));
}

Warning report(const Unit &Code, const Run &In, const Release &Freed,
               Mismatch Wrong) {
  Site Use = pointerSite(Freed);
  if (Wrong == Mismatch::PointerAddress)
    return {spelled(Code, Use).Stmt->getSourceRange(),
            explain(Freed, Wrong),
            {},
            removeAddress(Code, In, Freed),
            "pass the pointer itself"};
  Warning Found{blame(Freed.Pointer, Use).Stmt->getSourceRange(),
                explain(Freed, Wrong)};
  noteOrigin(Code, Freed.Pointer, Use, Found);
  notePath(Code, Freed.Pointer, Use, "released here", Found);
  if (Wrong == Mismatch::Interior) {
    Found.Advice =
        "keep the pointer that the allocator returned, and release that";
  } else if (StringRef Right = matchingRelease(*Freed.Pointer.Target);
             Right.empty()) {
    Found.Advice = "delete the release, unless another pointer was meant";
  } else {
    Found.Advice =
        "release it with " + Right.str() + ", unless another pointer was meant";
  }
  if (Wrong == Mismatch::WrongFamily)
    repair(Code, In, Freed, Found);
  return Found;
}

} // namespace

void checkMismatchedFree(const Unit &Code, Warnings &Found) {
  for (const Run &Each : Code.Log.Runs) {
    for (const Release &Freed : Each.Releases)
      if (Mismatch Wrong = mismatchOf(Freed);
          Wrong != Mismatch::None && happens(Code, Each, Freed))
        Found.push_back(report(Code, Each, Freed, Wrong));
    findHostReleases(Code, Each, Found);
    findUnsetReleases(Code, Each, Found);
    findUnpairedPinning(Code, Each, Found);
  }
}

} // namespace cuda_tidy
