#include "checks/lifetimes/HostRelease.h"
#include "checks/lifetimes/Releases.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/UsedOnDevice.h"

using namespace clang;

namespace cuda_tidy {

void findHostReleases(const Unit &Code, const Run &In, Warnings &Found) {
  UsedOnDevice Evidence(Code, In);
  for (const Release &Freed : In.Releases) {
    if (Freed.As != Family::Malloc && Freed.As != Family::New)
      continue;
    std::optional<Warning::Note> Why = Evidence.find(Freed.Pointer, Freed.At);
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
