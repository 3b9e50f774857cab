// What is known after many rounds of a loop.
#include "checks/engine/Store.h"

using namespace clang;

namespace cuda_tidy {

Value Store::widen(const Value &Before, Value After) {
  Terms &Numbers = Log.Numbers;
  if (After.Target && After.Target == Before.Target &&
      (After.Offset != Before.Offset || After.Index != Before.Index)) {
    After.Stride = commonStride(After, Before);
    bool Rises = !Before.Index && After.Offset >= Before.Offset &&
                 (!After.Index || After.Index->Minimum >= 0);
    After.Index = Numbers.symbol(
        /*Varies=*/true, !Rises        ? std::nullopt
                         : After.Index ? After.Index->Minimum
                                       : std::optional<int64_t>(0));
  }
  if (After.Is != Value::Number || Before.Is != Value::Number ||
      After.Amount == Before.Amount)
    return After;
  const Term &Old = *Before.Amount, &New = *After.Amount;
  bool IsSum = New.Is == Term::Binary && New.Operator == BO_Add;
  if (IsSum && New.Left == &Old && New.Right->Minimum >= 0)
    return number(
        Numbers.binary(BO_Add, &Old, Numbers.symbol(true, New.Right->Minimum)));
  // Adding to zero leaves no sum to recognise, so a flag that was raised is
  // treated alike: it stays at least what it is.
  if (Old.Known == 0)
    return number(Numbers.symbol(/*Varies=*/true,
                                 New.Minimum > 0 ? New.Minimum : std::nullopt));
  // A flag that was lowered keeps its value.
  return New.Is == Term::Constant ? After : number(Numbers.symbol(true));
}

void Store::widen(const State &Before) {
  SharedMap<SharedContents> Widened = Now.Objects;
  Widened.merge(Before.Objects, [&](const SharedContents &After,
                                    const SharedContents &Old) {
    if (!After ||
        (!Old && After->Of->Is != Region::Input && !After->Of->IsExposed))
      return After;
    SharedContents Earlier = contentsOf(*After->Of, Before);
    auto Later = std::make_shared<Contents>(*After);
    for (Cell &Written : Later->Cells)
      if (!Written.CopyOf && !Written.Where.Index)
        Written.Holds = widen(read(*Earlier, Written.Where,
                                   Written.Holds.Target ? Address : Integer),
                              Written.Holds);
    return SharedContents(Later);
  });
  Now.Objects = std::move(Widened);
}

/// Each round indexes an array with another term, so only the steps count.
static bool isAlike(const Extent &A, const Extent &B) {
  return A == B || (A.Index && B.Index && A.Offset == B.Offset &&
                    A.Stride == B.Stride && A.Size == B.Size);
}

static bool isVague(const Cell &Written) {
  const Value &Held = Written.Holds;
  if (Written.CopyOf)
    return Written.CopyOf->Cells.empty() &&
           Written.CopyOf->Rest == Contents::Opaque;
  return (Held.Is == Value::Unknown && !Held.Depends) ||
         (Held.Is == Value::Number && !Held.known());
}

/// Whether a round that began with General has also covered Later.
static bool includes(const Cell &General, const Cell &Later) {
  const Value &A = General.Holds, &B = Later.Holds;
  if (!isAlike(General.Where, Later.Where))
    return false;
  if (isVague(General))
    return true;
  if (General.CopyOf || Later.CopyOf)
    return General.CopyOf == Later.CopyOf || Later.Where.Index;
  // A choice rests on a condition of one round, and no later round tests that.
  if (isSame(A, B) || A.Is == Value::Unknown ||
      (A.known() && A.known() == B.known()) || (A.MayBeNull && B.isUnset()))
    return true;
  if (!A.Target || !B.Target)
    return false;
  if (!A.IsExact || objectOf(*A.Target).IsEither || Later.Where.Index)
    return A.space() == B.space() && A.family() == B.family();
  return A.Target == B.Target && B.IsExact &&
         (A.Index || (!B.Index && A.Offset == B.Offset));
}

bool Store::differsFrom(const State &Before,
                        llvm::function_ref<bool(const Region &)> IsLocal) {
  bool Differs = !Now.Queued.includes(Before.Queued);
  SharedMap<SharedContents>(Now.Objects)
      .merge(Before.Objects, [&](const SharedContents &After,
                                 const SharedContents &) {
        if (!After || IsLocal(*After->Of) || Differs)
          return After;
        SharedContents Old = contentsOf(*After->Of, Before);
        Differs =
            Old->Rest != After->Rest ||
            llvm::any_of(
                Old->Cells,
                [&](const Cell &General) {
                  return !isVague(General) &&
                         llvm::none_of(After->Cells, [&](const Cell &Later) {
                           return isAlike(General.Where, Later.Where);
                         });
                }) ||
            llvm::any_of(After->Cells, [&](const Cell &Later) {
              return llvm::none_of(Old->Cells, [&](const Cell &General) {
                return includes(General, Later);
              });
            });
        return After;
      });
  SharedMap<const Released *>(Now.Releases)
      .merge(Before.Releases, [&](const Released *After, const Released *Old) {
        Differs |= !After && Old;
        return After;
      });
  return Differs;
}

} // namespace cuda_tidy
