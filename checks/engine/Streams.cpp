#include "checks/engine/Streams.h"
#include "checks/engine/State.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxPending = 64;

const Object *created(const Value &Stream) {
  const Region *Handle = Stream.region();
  return Handle && Handle->Is == Region::Handle ? &objectOf(*Handle) : nullptr;
}

bool isDefault(const Value &Stream) {
  return Stream.Is == Value::Null || Stream.Is == Value::Number;
}

bool mayWaitFor(const Value &Stream, const Streams::Work &Earlier) {
  const Value &Other = Earlier.Stream;
  const Object *A = created(Stream), *B = created(Other);
  if (Earlier.IsChained)
    return true;
  if (A && B)
    return A == B;
  return !(A && A->IsNonBlocking && isDefault(Other)) &&
         !(B && B->IsNonBlocking && isDefault(Stream));
}

bool isSame(const PendingWork &A, const PendingWork &B) {
  return A.At.Stmt == B.At.Stmt && A.Writes == B.Writes &&
         A.Pointer.Target == B.Pointer.Target &&
         A.Pointer.Offset == B.Pointer.Offset &&
         A.Pointer.Stride == B.Pointer.Stride;
}

} // namespace

void Streams::add(const PendingWork &Queued) {
  if (IsCapturing)
    return;
  // Of the rounds of a kernel's loop, the first tells where the work starts.
  if (llvm::any_of(Pending, [&](const Work &Old) {
        return Old.At.Order == Queued.At.Order && isSame(Old, Queued);
      }))
    return;
  llvm::erase_if(Pending, [&](const Work &Old) { return isSame(Old, Queued); });
  if (Pending.size() < MaxPending)
    Pending.push_back({Queued});
}

void Streams::enqueue(const Value &Stream) {
  // Every blocking stream waits for the default stream.
  if (!created(Stream))
    for (Work &Earlier : Pending)
      Earlier.IsChained |=
          created(Earlier.Stream) && mayWaitFor(Stream, Earlier);
}

void Streams::chainAll() {
  for (Work &Earlier : Pending)
    Earlier.IsChained = true;
}

void Streams::wait(const Value &Stream, unsigned Until) {
  llvm::erase_if(Pending, [&](const Work &Earlier) {
    return Earlier.At.Order < Until && mayWaitFor(Stream, Earlier);
  });
}

llvm::SmallVector<PendingWork, 0>
Streams::conflictsWith(const Access &OnHost) const {
  llvm::SmallVector<PendingWork, 0> Found;
  for (const Work &Queued : llvm::reverse(Pending))
    if (Queued.Pointer.Target == OnHost.Pointer.region() &&
        (OnHost.Writes || Queued.Writes))
      Found.push_back(Queued);
  return Found;
}

bool Streams::has(const Work &Wanted) const {
  return llvm::any_of(Pending,
                      [&](const Work &Mine) { return isSame(Mine, Wanted); });
}

bool Streams::includes(const Streams &Other) const {
  return llvm::all_of(Other.Pending,
                      [&](const Work &Theirs) { return has(Theirs); });
}

void Streams::join(const Streams &Other) {
  IsCapturing |= Other.IsCapturing;
  llvm::erase_if(Pending, [&](const Work &Mine) { return !Other.has(Mine); });
  if (llvm::any_of(Other.Pending, [](const Work &W) { return W.IsChained; }))
    chainAll();
}

} // namespace cuda_tidy
