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
  const Value &Other = Earlier.Shown.Stream;
  const Object *A = created(Stream), *B = created(Other);
  if (Earlier.IsChained)
    return true;
  if (A && B)
    return A == B;
  return !(A && A->IsNonBlocking && isDefault(Other)) &&
         !(B && B->IsNonBlocking && isDefault(Stream));
}

/// Whether Wanted holds for one of the parts that are added up in an index.
bool anySummand(const Term &Index,
                llvm::function_ref<bool(const Term &)> Wanted) {
  if (Wanted(Index))
    return true;
  if (Index.Is != Term::Binary)
    return false;
  if (Index.Operator == BO_Mul && Index.Right->Known)
    return anySummand(*Index.Left, Wanted);
  return Index.Operator == BO_Add &&
         (anySummand(*Index.Left, Wanted) || anySummand(*Index.Right, Wanted));
}

bool mentions(const Term *Whole, const Term *Part) {
  return Whole && (Whole == Part || mentions(Whole->Left, Part) ||
                   mentions(Whole->Right, Part));
}

int64_t lowest(const Value &Pointer) {
  const Term *Index = Pointer.Index;
  return Pointer.Offset +
         std::clamp<int64_t>(Index ? Index->Minimum.value_or(0) : 0, 0,
                             Extent::Endless);
}

int64_t sizeOf(const Term *Bytes) {
  return Bytes ? Bytes->Known.value_or(0) : 0;
}

/// One past the last byte of the work, if that is known.
std::optional<int64_t> endOf(const Streams::Work &Work) {
  const Value &At = Work.Pointer;
  if (!At.Index)
    return sizeOf(Work.Bytes) ? fold(BO_Add, At.Offset, sizeOf(Work.Bytes))
                              : std::nullopt;
  std::optional<int64_t> Length = fold(BO_Mul, sizeOf(Work.Bound), At.Stride);
  return Length > 0 ? fold(BO_Add, At.Offset, *Length) : std::nullopt;
}

bool overlaps(const Streams::Work &Work, const Access &OnHost) {
  const Value &Theirs = Work.Pointer, &Mine = OnHost.Pointer;
  Extent Device = Extent::at(Theirs, sizeOf(Work.Bytes));
  Extent Host = Extent::at(Mine, sizeOf(OnHost.Bytes));
  if (!Device.mayOverlap(Host))
    return false;
  if (Mine.Index == Theirs.Index && Mine.Offset == Theirs.Offset)
    return true;
  // The host and the device may have split the buffer between them.
  if (Theirs.Index && anySummand(*Theirs.Index, [](const Term &Part) {
        return !Part.Varies && !Part.Known;
      }))
    return false;
  const Term *Limit = Work.Bound ? Work.Bound : Work.Bytes;
  if (Mine.Index && anySummand(*Mine.Index, [&](const Term &Part) {
        return &Part == Limit ||
               (Limit && !Part.Known && Limit->Left == &Part && !Work.Bound);
      }))
    return false;
  std::optional<int64_t> End = endOf(Work);
  // An access of unknown length is sure to reach only its first element.
  int64_t Reach = Host.Size == Extent::Endless
                      ? std::max<int64_t>(Theirs.Stride, 1)
                      : Host.Size;
  if (lowest(Mine) + Reach <= lowest(Theirs) && !Mine.Index)
    return false;
  if (End && lowest(Mine) >= *End)
    return false;
  if (!Mine.Index && (End || lowest(Mine) <= lowest(Theirs)))
    return true;
  const Term *Whole = Theirs.Target->Size;
  if (lowest(Theirs) >= std::max<int64_t>(Theirs.Stride, 1))
    return false;
  if (End && Whole && Whole->Known)
    return *End >= *Whole->Known;
  // A kernel usually covers its buffer, while a copy says how much it covers.
  return (Theirs.Index && !Work.InLoop) || mentions(Whole, Limit);
}

bool isSame(const Streams::Work &A, const Streams::Work &B) {
  return A.Shown.At.Stmt == B.Shown.At.Stmt &&
         A.Shown.Writes == B.Shown.Writes &&
         A.Pointer.Target == B.Pointer.Target &&
         A.Pointer.Offset == B.Pointer.Offset &&
         A.Pointer.Stride == B.Pointer.Stride;
}

} // namespace

void Streams::add(const Work &Queued) {
  if (IsCapturing)
    return;
  llvm::erase_if(Pending, [&](const Work &Old) { return isSame(Old, Queued); });
  if (Pending.size() < MaxPending)
    Pending.push_back(Queued);
}

void Streams::enqueue(const Value &Stream) {
  // Every blocking stream waits for the default stream.
  if (!created(Stream))
    for (Work &Earlier : Pending)
      Earlier.IsChained |=
          created(Earlier.Shown.Stream) && mayWaitFor(Stream, Earlier);
}

void Streams::chainAll() {
  for (Work &Earlier : Pending)
    Earlier.IsChained = true;
}

void Streams::wait(const Value &Stream, unsigned Until) {
  llvm::erase_if(Pending, [&](const Work &Earlier) {
    return Earlier.Shown.At.Order < Until && mayWaitFor(Stream, Earlier);
  });
}

std::optional<PendingWork> Streams::race(const Access &OnHost) {
  auto SameRegion = [&](const Work &Queued) {
    return Queued.Pointer.Target == OnHost.Pointer.region();
  };
  for (const Work &Queued : llvm::reverse(Pending)) {
    if (SameRegion(Queued) && (OnHost.Writes || Queued.Shown.Writes) &&
        overlaps(Queued, OnHost)) {
      PendingWork Found = Queued.Shown;
      llvm::erase_if(Pending, SameRegion);
      return Found;
    }
  }
  return std::nullopt;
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
