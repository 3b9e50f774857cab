#include "checks/lifetimes/Pinning.h"
#include "checks/lifetimes/Releases.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"

using namespace clang;

namespace cuda_tidy {

using api::Action;

const ApiCall *lastPinning(const Run &In, const Region &Memory,
                           const Site &At) {
  const ApiCall *Last = nullptr;
  for (const ApiCall &Call : In.Calls) {
    Action Does = Call.Entry->Does;
    const Region *Subject = Call.value(api::Role::Source).region();
    if (Call.At.Order >= At.Order)
      break;
    if (Does == Action::Reset)
      Last = nullptr;
    // A pointer of unknown origin may be to this memory too.
    if ((Does == Action::Register || Does == Action::Unregister) &&
        (!Subject || Subject == &Memory || Subject->Is == Region::Input))
      Last = &Call;
  }
  if (!Last || Last->value(api::Role::Source).region() != &Memory ||
      Last->value(api::Role::Source).Index ||
      llvm::any_of(branches(Last->At.Path, commonTail(Last->At.Path, At.Path)),
                   std::mem_fn(&BranchCondition::isBranch)))
    return nullptr;
  auto Blind = llvm::lower_bound(In.BlindSpots, Last->At.Order);
  bool MayBeChanged = (Memory.EscapesAt || Memory.IsShared) &&
                      Blind != In.BlindSpots.end() && *Blind < At.Order;
  return MayBeChanged ? nullptr : Last;
}

void findUnpairedPinning(const Unit &Code, const Run &In, Warnings &Found) {
  for (const Release &Freed : In.Releases) {
    const Region *Memory = Freed.Pointer.region();
    const ApiCall *Last =
        Memory && Memory->IsRegistered && Freed.As == Memory->From
            ? lastPinning(In, *Memory, Freed.At)
            : nullptr;
    if (Last && Last->Entry->Does == Action::Register &&
        happens(Code, In, Freed))
      Found.push_back(
          {blameSince(Last->At, Freed.Pointer, pointerSite(Freed))
               .Stmt->getSourceRange(),
           "memory is released while it is registered with CUDA; copies from "
           "whatever is allocated there next can fail or use stale pages",
           {{Last->Expr->getBeginLoc(), "registered here"}},
           std::nullopt,
           "call cudaHostUnregister first"});
  }
  for (const ApiCall &Call : In.Calls) {
    Value Pointer = Call.value(api::Role::Source);
    if (Call.Entry->Does != Action::Unregister ||
        !isCudaFamily(Pointer.family()) || !happens(Code, In, Call))
      continue;
    Site Use = beside(Call.At, Call.argument(api::Role::Source));
    Warning Report{blame(Pointer, Use).Stmt->getSourceRange(),
                   Call.Entry->Name.str() +
                       " is given memory that CUDA allocated; the call fails "
                       "and releases nothing"};
    noteOrigin(Code, Pointer, Use, Report);
    Report.Advice = "release it with " + matchingRelease(*Pointer.Target).str();
    Found.push_back(std::move(Report));
  }
}

} // namespace cuda_tidy
