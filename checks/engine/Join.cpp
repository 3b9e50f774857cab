// What is known where paths meet.
#include "checks/engine/Store.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {

bool isSame(const Value &A, const Value &B) {
  return std::tie(A.Is, A.Target, A.Offset, A.Index, A.IsExact, A.MayBeNull,
                  A.Depends) == std::tie(B.Is, B.Target, B.Offset, B.Index,
                                         B.IsExact, B.MayBeNull, B.Depends) &&
         A.Amount == B.Amount;
}

uint32_t commonStride(const Value &A, const Value &B) {
  int64_t Stride =
      std::gcd<int64_t>(std::gcd(A.Stride, B.Stride), B.Offset - A.Offset);
  return Stride > 0 && Stride <= UINT32_MAX ? Stride : 1;
}

static bool isSame(const Cell &A, const Cell &B) {
  return A.Where == B.Where && A.CopyOf == B.CopyOf &&
         A.CopiedFrom == B.CopiedFrom && isSame(A.Holds, B.Holds);
}

Value Store::join(const Value &A, const Value &B) {
  if (isSame(A, B) || (A.known() && A.known() == B.known()))
    return A;
  if (A.Is == Value::Number && B.Is == Value::Number) {
    const Term &X = *A.Amount, &Y = *B.Amount;
    return number(Log.Numbers.symbol(X.Varies || Y.Varies,
                                     std::min(X.Minimum, Y.Minimum)));
  }
  if (A.isUnset() != B.isUnset()) {
    Value Set = A.isUnset() ? B : A;
    Set.MayBeNull = true;
    Set.Depends = nullptr;
    return Set.Is == Value::Pointer ? Set : Value();
  }
  if (A.isUnset())
    return A.Is == B.Is ? valueOfForm(A.Is) : Value();
  if (A.Target != B.Target || !A.Target) {
    expose(A);
    expose(B);
    if (A.space() != B.space() || A.space() == Space::Unknown ||
        (A.family() != B.family() && A.space() != Space::Pageable))
      return {};
  }
  Value Either = A;
  Either.IsExact = A.IsExact && B.IsExact && A.Target == B.Target;
  Either.MayBeNull |= B.MayBeNull;
  Either.Depends = nullptr;
  if (A.family() != B.family()) {
    Object &Mixed = create(Region::Input);
    Mixed.In = A.space();
    Mixed.Origin = A.Target->Origin;
    Either.Target = &Mixed;
  }
  if (A.Names != B.Names || A.AddressOf != B.AddressOf) {
    Either.Names = nullptr;
    Either.AddressOf = nullptr;
  }
  if (A.Offset != B.Offset || A.Index != B.Index) {
    Either.Stride = commonStride(A, B);
    Either.Index = Log.Numbers.symbol(
        /*Varies=*/true, A.isInterior() && B.isInterior()
                             ? std::optional(1 - A.Offset)
                             : std::nullopt);
  }
  return Either;
}

/// A variable that holds one of two CUDA buffers, as after a swap, still holds
/// the same one at each use. A region of its own keeps that.
Value Store::either(const Value &A, const Value &B) {
  Value Joined = join(A, B);
  if (!Joined.Target || !A.region() || !B.region() || A.Target == B.Target ||
      Joined.family() == Family::NotAllocated ||
      Joined.space() == Space::Pageable || A.Target->Is == Region::Handle)
    return Joined;
  const Region &First = *A.Target, &Second = *B.Target;
  Object &Chosen = create(Region::Input);
  Chosen.IsEither = true;
  Chosen.IsPresumed = objectOf(First).IsPresumed || objectOf(Second).IsPresumed;
  Chosen.In = First.In;
  Chosen.From = First.From;
  Chosen.Origin = First.Origin;
  Chosen.Allocator = First.Allocator;
  Chosen.IsRegistered = First.IsRegistered;
  Joined.Target = &Chosen;
  Joined.IsExact = true;
  expose(Joined);
  return Joined;
}

SharedContents Store::join(const Contents &A, const Contents &B,
                           const Term *Condition) {
  auto Both = std::make_shared<Contents>(Contents{
      A.Of, A.Rest, A.Generation, A.Epoch, std::max(A.Depth, B.Depth)});
  bool SameRest = A.Rest == B.Rest &&
                  (A.Rest != Contents::Opaque || A.Generation == B.Generation);
  if (!SameRest) {
    Both->Rest = Contents::Opaque;
    Both->Generation = ++Generations;
  }
  // Writes that both paths made, in the same order, stand as they are.
  size_t Common = 0;
  while (Common < std::min(A.Cells.size(), B.Cells.size()) &&
         isSame(A.Cells[Common], B.Cells[Common]))
    Both->Cells.push_back(A.Cells[Common++]);

  llvm::SmallVector<Cell, 2> Scalars;
  auto AddScalar = [&](const Extent &Where, Scalar Kind) {
    if (llvm::any_of(Scalars,
                     [&](const Cell &Other) { return Other.Where == Where; }))
      return;
    Value First = read(A, Where, Kind), Second = read(B, Where, Kind);
    Value Joined = either(First, Second);
    if (Kind == Integer && Joined.Is == Value::Unknown)
      Joined = conjure(Integer);
    else if (Condition && Kind == Address && !isSame(First, Second))
      Joined.Depends = new (Log.Storage) Choice{Condition, First, Second};
    Scalars.push_back({Where, Joined});
  };
  for (const Cell &Written :
       llvm::concat<const Cell>(llvm::ArrayRef(A.Cells).drop_front(Common),
                                llvm::ArrayRef(B.Cells).drop_front(Common))) {
    const Extent &Where = Written.Where;
    if (!Written.CopyOf) {
      AddScalar(Where, Written.Holds.Is == Value::Number || Where.Size != 8
                           ? Integer
                           : Address);
      continue;
    }
    // Scalars go last, so that those written over a copy stay on top of it.
    if (llvm::any_of(llvm::ArrayRef(Both->Cells).drop_front(Common),
                     [&](const Cell &Other) { return Other.Where == Where; }))
      continue;
    auto IsEqual = [&](const Cell &Other) { return isSame(Other, Written); };
    if (llvm::any_of(A.Cells, IsEqual) && llvm::any_of(B.Cells, IsEqual)) {
      Both->Cells.push_back(Written);
      continue;
    }
    Both->Cells.push_back({Where,
                           {},
                           std::make_shared<Contents>(Contents{
                               A.Of, Contents::Opaque, ++Generations})});
    for (const Contents *Side : {&A, &B})
      for (int64_t Offset : Side->pointerOffsets())
        if (Extent Held{Offset, nullptr, 0, 8}; Where.covers(Held))
          AddScalar(Held, Address);
    if (Where.Index)
      exposeHeld(pointerTo(*Written.CopyOf->Of), 0);
  }
  Both->Cells.append(Scalars);
  return Both;
}

/// The turn that a path took next after Shared, or null.
static const Turn *turnAfter(const Turn *Shared, const Turn *Path) {
  while (Path != Shared && Path->Before != Shared)
    Path = Path->Before;
  return Path == Shared ? nullptr : Path;
}

void Store::join(const State &Other) {
  const Turn *Shared = commonTurn(Now.Path, Other.Path);
  const Turn *Mine = turnAfter(Shared, Now.Path);
  const Turn *Theirs = turnAfter(Shared, Other.Path);
  const Term *Condition = nullptr;
  if (Mine && Theirs && Mine->Condition &&
      Mine->Condition == Theirs->Condition && Mine->Taken != Theirs->Taken)
    Condition =
        Mine->Taken ? Mine->Condition : Log.Numbers.negation(Mine->Condition);

  SharedMap<SharedContents> Merged = Now.Objects;
  Merged.merge(
      Other.Objects,
      [&](const SharedContents &A, const SharedContents &B) -> SharedContents {
        const Object &Owner = *(A ? A : B)->Of;
        // An object that one path made does not exist on the other.
        if ((!A || !B) && Owner.Is != Region::Input && !Owner.IsExposed)
          return A ? A : B;
        return join(*contentsOf(Owner), *contentsOf(Owner, Other), Condition);
      });
  Now.Objects = std::move(Merged);
  Now.Releases.merge(Other.Releases, [](const Released *A, const Released *B) {
    return A && B ? A : nullptr;
  });
  if (Now.Epoch != Other.Epoch)
    forgetExposed();
  if (Now.Device != Other.Device)
    Now.Device = Log.Numbers.symbol();
  Now.Assumed.join(Other.Assumed);
  Now.Queued.join(Other.Queued);
  Now.Path = Shared;
}

} // namespace cuda_tidy
