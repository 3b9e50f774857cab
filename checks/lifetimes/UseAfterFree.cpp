#include "checks/edit/Editor.h"
#include "checks/edit/Twins.h"
#include "checks/lifetimes/DeadHandles.h"
#include "checks/lifetimes/Forgotten.h"
#include "checks/lifetimes/Releases.h"
#include "checks/lifetimes/ShallowCopy.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/syntax/Source.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// A use or a second release of released memory.
struct LateUse {
  Site At;
  const Value *Pointer;
  Released After;
  const Release *Again = nullptr;
};

const Release *releaseAt(const Run &In, const Site &At, const Region *Memory) {
  auto Found = llvm::find_if(In.Releases, [&](const Release &Freed) {
    return Freed.At.Stmt == At.Stmt && Freed.At.In == At.In &&
           Freed.Pointer.Target == Memory;
  });
  return Found == In.Releases.end() ? nullptr : &*Found;
}

/// Whether a helper released its by-value parameter and allocated into it
/// again. The mistake is then that the new allocation is lost.
bool isRegrownByValue(const Run &In, const Release &Freed, const Site &Use) {
  const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(
      Freed.Argument ? namedVariable(*Freed.Argument->IgnoreParenCasts())
                     : nullptr);
  return Parameter && Parameter->getType()->isPointerType() &&
         !Use.In->isWithin(Freed.At.In) &&
         llvm::any_of(In.Calls, [&](const ApiCall &Call) {
           return Call.At.In == Freed.At.In && Call.At.Order > Freed.At.Order &&
                  Call.value(api::Role::Slot).Names == Parameter;
         });
}

/// The first late use of each region. The others follow from the same mistake.
std::vector<LateUse> lateUses(const Unit &Code, const Run &In) {
  std::vector<LateUse> Uses;
  for (const Access &Use : In.Accesses)
    if (Use.AfterRelease && !Use.Guard)
      Uses.push_back({Use.At, &Use.Pointer, *Use.AfterRelease});
  for (const Release &Freed : In.Releases)
    if (Freed.AfterRelease && mismatchOf(Freed) == Mismatch::None)
      Uses.push_back(
          {pointerSite(Freed), &Freed.Pointer, *Freed.AfterRelease, &Freed});
  llvm::sort(Uses, [](const LateUse &One, const LateUse &Other) {
    return One.At.Order < Other.At.Order;
  });

  llvm::SmallPtrSet<const Region *, 4> Seen;
  llvm::erase_if(Uses, [&](const LateUse &Use) {
    const Release *First = releaseAt(In, Use.After.At, Use.Pointer->Target);
    bool IsOurs = First ? isCudaFamily(First->As) &&
                              mismatchOf(*First) == Mismatch::None &&
                              !isRegrownByValue(In, *First, Use.At)
                        : isCudaFamily(Use.Pointer->family()) ||
                              Use.Pointer->space() == Space::Device ||
                              Use.Pointer->Target->Tensor;
    return !IsOurs || Seen.contains(Use.Pointer->Target) ||
           !happensAfter(Code, In, Use.At, *Use.Pointer, Use.After) ||
           !Seen.insert(Use.Pointer->Target).second;
  });
  return Uses;
}

/// Whether it happens in a destructor that Cause is outside of.
bool inLaterDestructor(const Site &Use, const Site &Cause) {
  for (const Frame *In = Use.In; !Cause.In->isWithin(In); In = In->Caller)
    if (isa<CXXDestructorDecl>(In->Function))
      return true;
  return false;
}

std::optional<Fix> deleteSecondFree(const Unit &Code, const Release &Again) {
  const auto *Call = dyn_cast<CallExpr>(Again.At.Stmt);
  if (!Call || !Again.Entry || !Again.Argument)
    return std::nullopt;
  Editor Edit(Code);
  // A macro that repeats its argument would lose the first release too.
  Edit.require(expansions(Code, *Call).size() == 1);
  Edit.require(everyContextOf(
      Code, &Run::Releases, Again.At, [](const Run &, const Release &Same) {
        return isGone(Same.AfterRelease) && !Same.AfterRelease->ByReset;
      }));
  for (const Expr *Argument : Call->arguments())
    Edit.require(!hasSideEffects(Code, *Argument));
  Edit.deleteCall(*Call);
  return Edit.finish(FixKind::DeleteSecondFree);
}

Warning report(const Unit &Code, const Run &In, const LateUse &Use) {
  const Released &After = Use.After;
  Warning::Note AtRelease{After.At.Stmt->getBeginLoc(),
                          After.ByReset ? "cudaDeviceReset releases it here"
                                        : "released here"};
  Warning::Note AtUse{Use.At.Stmt->getBeginLoc(),
                      Use.Again ? "released again here" : "used here"};
  Warning Found;
  std::optional<ShallowCopy> Copied = shallowCopyBehind(Code, In, After);
  if (After.ByCopy) {
    Found = {After.ByCopy->getSourceRange(),
             quote(Code, *After.ByCopy) +
                 " is passed by value, and the destructor of the copy releases "
                 "memory that the original still uses",
             {AtRelease, AtUse}};
    Found.Advice =
        "pass a view that does not own the memory, such as the pointer";
  } else if (Copied) {
    Found = {Copied->Copy->getSourceRange(),
             quote(Code, *Copied->Original) +
                 " is copied member by member, and the first destructor to run "
                 "releases memory that the other object still owns",
             {AtRelease, AtUse}};
    Found.Advice = "take a reference, or give the class copy operations that "
                   "copy the memory";
  } else if (Use.Again && inLaterDestructor(Use.At, After.At) &&
             !inLaterDestructor(After.At, Use.At)) {
    // The destructor is doing its job, so the earlier release is the mistake.
    Site Blamed = seenFrom(commonFrame(After.At, Use.At), After.At);
    Found = {
        Blamed.Stmt->getSourceRange(),
        "this releases memory that a destructor releases again; the second "
        "release fails, or frees another buffer",
        {AtUse}};
    Found.Advice = After.ByReset
                       ? "destroy the owner before the reset"
                       : "leave the release to the destructor, or set "
                         "the owner's pointer to null";
  } else {
    Site Blamed = blameSince(After.At, *Use.Pointer, Use.At);
    Found = {Blamed.Stmt->getSourceRange(),
             Use.Again ? "memory is released a second time; the call fails, or "
                         "frees another buffer"
                       : "memory is used after it was released; the use fails, "
                         "or touches another buffer",
             {AtRelease}};
    if (Blamed.Stmt != Use.At.Stmt)
      Found.Notes.push_back(AtUse);
    if (Use.Again && !inLaterDestructor(Use.At, After.At))
      offerReadings(
          Found, deleteSecondFree(Code, *Use.Again),
          After.ByReset
              ? std::vector<Fix>()
              : releaseForgotten(
                    Code, In, *Use.Again, FixKind::FreeForgottenBuffer,
                    "if the buffer that is never released was meant, release"),
          {});
    Found.Advice = Use.Again ? "release it once, or set the pointer to null "
                               "after the first release"
                             : "release it after its last use";
  }
  if (Copied)
    forbidCopies(Code, *Copied, Found);
  // The story begins with the allocation.
  std::vector<Warning::Note> Later = std::exchange(Found.Notes, {});
  noteOrigin(Code, *Use.Pointer, Use.At, Found);
  llvm::append_range(Found.Notes, Later);
  return Found;
}

} // namespace

void checkUseAfterFree(const Unit &Code, Warnings &Found) {
  for (const Run &Each : Code.Log.Runs) {
    for (const LateUse &Use : lateUses(Code, Each))
      Found.push_back(report(Code, Each, Use));
    findDeadHandles(Code, Each, Found);
  }
}

} // namespace cuda_tidy
