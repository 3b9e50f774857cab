#include "checks/order/FirstReads.h"
#include "checks/queries/Buffers.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/syntax/Evaluation.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using Accesses = llvm::SmallVector<const Access *>;

/// Whether the log has every write to the memory between two points.
bool isWatched(const Run &In, const Region &Memory, unsigned From,
               unsigned Until) {
  auto Blind = llvm::lower_bound(In.BlindSpots, From);
  return Memory.EscapesAt.value_or(UINT_MAX) >= Until &&
         (!(Memory.IsShared || isShared(Memory)) ||
          Blind == In.BlindSpots.end() || *Blind > Until);
}

/// Intent: a flag, a factor or an element that cannot be read may keep the code
/// from memory that nothing has set. A total that some elements add to is
/// needed whichever do.
bool mayBeKeptAway(const Access &Read, PathCondition Since) {
  constexpr Origin Readable = Origin::Thread | Origin::Round | Origin::Outside |
                              Origin::Parameter | Origin::Status |
                              Origin::Device;
  return llvm::any_of(branches(Read.At.Path, commonTail(Read.At.Path, Since)),
                      [&](const BranchCondition &Taken) {
                        const Term *Test = Taken.Condition;
                        if (Taken.Is != BranchCondition::Choice ||
                            Test->hasOnly(Readable))
                          return false;
                        if (Test->has(Origin::Data))
                          return !accumulates(Read) || !Read.Call;
                        return !Test->has(Origin::Thread);
                      });
}

/// Whether a later write of the same kernel may come first, in another thread.
bool mayComeFirst(const Run &In, const Access &Write, const Access &Read) {
  if (accumulates(Write) ||
      (Write.Pointer.Index == Read.Pointer.Index &&
       Write.Pointer.Offset == Read.Pointer.Offset && Read.Pointer.Index))
    return false;
  return !isShared(*Read.Pointer.Target) ||
         llvm::none_of(In.Barriers, [&](const Barrier &Wait) {
           return Wait.At.Order > Read.At.Order &&
                  Wait.At.Order < Write.At.Order;
         });
}

/// All are to one piece of memory, in order.
const Access *firstRead(const Unit &Code, const Run &In, const Accesses &All) {
  const Access &Read = *All.front();
  const Region &Memory = *Read.Pointer.Target;
  if (!Read.Reads || Read.By == Agent::Host || Read.Guard ||
      Read.AfterRelease || !Read.Pointer.IsExact ||
      (Read.Threads && Read.Threads->IsOverBudget))
    return nullptr;
  // Captured work runs later, so any write may come before it.
  bool IsDeferred = Read.Queued && Read.Queued->IsCaptured != false;
  unsigned Until = IsDeferred ? UINT_MAX - 1 : Read.At.Order;
  for (const Access *Later : llvm::drop_begin(All)) {
    bool IsSameLaunch = Read.Threads && Later->Threads == Read.Threads;
    if (IsSameLaunch)
      Until = std::max(Until, Later->At.Order);
    if (Later->Writes &&
        (IsSameLaunch ? mayComeFirst(In, *Later, Read) : IsDeferred))
      return nullptr;
  }
  bool IsOfBlock = isShared(Memory);
  return isWatched(In, Memory,
                   IsOfBlock ? Read.Launch.Order : Memory.Origin.Order,
                   Until) &&
                 !mayBeKeptAway(Read, IsOfBlock ? Read.Threads->Placed
                                                : Memory.Origin.Path) &&
                 happens(Code, In, Read)
             ? &Read
             : nullptr;
}

} // namespace

std::vector<const Access *> readsBeforeWrites(const Unit &Code, const Run &In) {
  llvm::MapVector<std::pair<const Region *, const Geometry *>, Accesses>
      ByMemory;
  for (const Access &Use : In.Accesses) {
    const Region *Memory = Use.Pointer.Target;
    // Arrays without a size all begin at one address.
    if (Memory && isShared(*Memory) && Memory->Size && Use.Threads &&
        Use.Threads->Placed)
      ByMemory[{Memory, Use.Threads}].push_back(&Use);
    else if (Memory && Memory->Is == Region::Allocation &&
             Memory->StartsUninitialized &&
             (Memory->In == Space::Device ||
              (Memory->Tensor && Memory->In == Space::Unknown)))
      ByMemory[{Memory, nullptr}].push_back(&Use);
  }
  std::vector<const Access *> Found;
  for (const Accesses &All : llvm::make_second_range(ByMemory))
    if (const Access *Read = firstRead(Code, In, All))
      Found.push_back(Read);
  return Found;
}

} // namespace cuda_tidy
