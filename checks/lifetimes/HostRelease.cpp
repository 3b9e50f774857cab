#include "checks/lifetimes/HostRelease.h"
#include "checks/lifetimes/Releases.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/UsedOnDevice.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Nodes.h"

using namespace clang;

namespace cuda_tidy {

/// Intent: a class that allocates a private member with CUDA, and has no other
/// way to release it, means this release for that memory.
static std::optional<Warning::Note> allocatedByClass(const Unit &Code,
                                                     const Release &Freed) {
  const Region *Memory = Freed.Pointer.region();
  const auto *Member =
      Memory && Memory->Is == Region::Input && Memory->In == Space::Unknown
          ? dyn_cast_if_present<FieldDecl>(Memory->Decl)
          : nullptr;
  if (!Member || Member->getAccess() != AS_private ||
      Code.AST.getDiagnostics().hasErrorOccurred())
    return std::nullopt;
  const auto &Class = *cast<CXXRecordDecl>(Member->getParent());
  if (Class.hasFriends() ||
      llvm::any_of(Class.methods(), [](const CXXMethodDecl *Method) {
        return Method->isUserProvided() && !Method->isDefined();
      }))
    return std::nullopt;
  std::optional<Warning::Note> Allocation;
  for (const Run &In : Code.Log.Runs) {
    for (const Release &Other : In.Releases)
      if (Other.Pointer.Target && Other.Pointer.Target->Decl == Member &&
          isCudaFamily(Other.As))
        return std::nullopt;
    for (const ApiCall &Call : In.Calls) {
      if (!Call.Allocated || Call.Allocated->Decl != Member)
        continue;
      if (!isCudaFamily(Call.Allocated->From))
        return std::nullopt;
      Allocation = {
          Call.At.Stmt->getBeginLoc(),
          "the class allocates it here, and releases it in no other way"};
    }
  }
  bool MayBeReleasedElsewhere =
      llvm::any_of(Code.Index.uses(Member), [&](const Expr *Use) {
        const Stmt *Taker = parentPastCasts(Code, *Use);
        return isa_and_present<CallExpr, CXXConstructExpr>(Taker) &&
               !isa<CUDAKernelCallExpr>(Taker) && !api::match(*Taker);
      });
  return MayBeReleasedElsewhere ? std::nullopt : Allocation;
}

void findHostReleases(const Unit &Code, const Run &In, Warnings &Found) {
  UsedOnDevice Evidence(Code, In);
  for (const Release &Freed : In.Releases) {
    if (Freed.As != Family::Malloc && Freed.As != Family::New)
      continue;
    std::optional<Warning::Note> Why = Evidence.find(Freed.Pointer, Freed.At);
    if (!Why)
      Why = allocatedByClass(Code, Freed);
    // A caller that knows the memory says which of the uses is wrong.
    auto IsUnknown = [](const Run &, const Release &Same) {
      return Same.Pointer.space() == Space::Unknown;
    };
    if (Why && happens(Code, In, Freed) &&
        everyContextOf(Code, &Run::Releases, Freed.At, IsUnknown))
      Found.push_back(
          {pointerSite(Freed).Stmt->getSourceRange(),
           "memory that is used as device memory is released to the "
           "host's heap; one of the two will crash",
           {*Why},
           std::nullopt,
           "release it with the call that suits its allocator"});
  }
}

} // namespace cuda_tidy
