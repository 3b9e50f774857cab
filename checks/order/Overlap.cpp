#include "checks/order/Overlap.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr int64_t Endless = int64_t{1} << 56;

/// Whether Wanted holds for one of the parts that are added up in an index.
bool anySummand(const Term &Converted,
                llvm::function_ref<bool(const Term &)> Wanted) {
  const Term &Index = Converted.bare();
  if (Wanted(Index))
    return true;
  if (Index.Is != Term::Binary)
    return false;
  if (Index.Operator == BO_Mul && Index.Right->Known)
    return anySummand(*Index.Left, Wanted);
  return Index.Operator == BO_Add &&
         (anySummand(*Index.Left, Wanted) || anySummand(*Index.Right, Wanted));
}

int64_t lowest(const Value &Pointer) {
  const Term *Index = Pointer.Index;
  return Pointer.Offset + static_cast<int64_t>(std::clamp<Wide>(
                              Index ? Index->Range.Lo : 0, 0, Endless));
}

int64_t sizeOf(const Term *Bytes) {
  return Bytes ? Bytes->Known.value_or(0) : 0;
}

/// One past the last byte of the work, if that is known.
std::optional<int64_t> endOf(const PendingWork &Work) {
  const Value &At = Work.Pointer;
  if (!At.Index)
    return sizeOf(Work.Bytes) ? fold(BO_Add, At.Offset, sizeOf(Work.Bytes))
                              : std::nullopt;
  std::optional<int64_t> Length = fold(BO_Mul, sizeOf(Work.Bound), At.Stride);
  return Length > 0 ? fold(BO_Add, At.Offset, *Length) : std::nullopt;
}

/// Whether they touch different members of the elements of an array.
bool areInterleaved(const PendingWork &Work, const Access &OnHost) {
  const Value &Theirs = Work.Pointer, &Mine = OnHost.Pointer;
  auto Length = [](const Term *Bytes) {
    return sizeOf(Bytes) > 0 ? sizeOf(Bytes) : Endless;
  };
  int64_t Gap = Mine.Offset - Theirs.Offset;
  if (Mine.Index == Theirs.Index)
    return Gap >= Length(Work.Bytes) || -Gap >= Length(OnHost.Bytes);
  int64_t Period = std::gcd(Mine.Stride, Theirs.Stride);
  if (Period == 0)
    return false;
  Gap = (Gap % Period + Period) % Period;
  return Gap >= Length(Work.Bytes) && Period - Gap >= Length(OnHost.Bytes);
}

/// Intent: a program that gives the device an offset, or starts where the
/// device ends, has split the buffer between the two.
bool isSplitOnPurpose(const PendingWork &Work, const Access &OnHost) {
  const Term *Theirs = Work.Pointer.Index, *Mine = OnHost.Pointer.Index;
  const Term *Limit = Work.Bound ? Work.Bound : Work.Bytes;
  return (Theirs && anySummand(*Theirs,
                               [&](const Term &Part) {
                                 return !Part.Known &&
                                        !Part.has(Origin::Thread |
                                                  Origin::Data |
                                                  Origin::Widened) &&
                                        (!Part.has(Origin::Round) ||
                                         !Work.Touched.In->OnDevice);
                               })) ||
         (Mine && Limit && anySummand(*Mine, [&](const Term &Part) {
            return &Part == &Limit->bare() ||
                   (!Part.Known && !Work.Bound && Limit->Left &&
                    &Limit->Left->bare() == &Part);
          }));
}

/// Intent: a kernel covers its buffer, unless a loop launches it piece by
/// piece. A copy says how much it covers.
bool isMeantToCoverAll(const PendingWork &Work) {
  const Term *Whole = Work.Pointer.Target->Size;
  const Term *Limit = Work.Bound ? Work.Bound : Work.Bytes;
  return (Work.Pointer.Index && !Work.InLoop) ||
         (Whole && Limit && Whole->mentions(Limit->bare()));
}

} // namespace

bool overlaps(const PendingWork &Work, const Access &OnHost) {
  const Value &Theirs = Work.Pointer, &Mine = OnHost.Pointer;
  if (areInterleaved(Work, OnHost))
    return false;
  if (Mine.Index == Theirs.Index && Mine.Offset == Theirs.Offset)
    return true;
  if (isSplitOnPurpose(Work, OnHost))
    return false;
  std::optional<int64_t> End = endOf(Work);
  // An access of unknown length is sure to reach only its first element.
  int64_t Element = std::max<int64_t>(Theirs.Stride, 1);
  int64_t Reach = sizeOf(OnHost.Bytes) > 0 ? sizeOf(OnHost.Bytes) : Element;
  if ((lowest(Mine) + Reach <= lowest(Theirs) && !Mine.Index) ||
      (End && lowest(Mine) >= *End))
    return false;
  if (!Mine.Index && (End || lowest(Mine) <= lowest(Theirs)))
    return true;
  if (lowest(Theirs) >= Element)
    return false;
  if (const Term *Whole = Theirs.Target->Size; End && Whole && Whole->Known)
    return *End >= *Whole->Known;
  return isMeantToCoverAll(Work);
}

} // namespace cuda_tidy
