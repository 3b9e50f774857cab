// What is known where paths meet.
#include "checks/engine/Store.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {

bool isSame(const Value &A, const Value &B) {
  return std::tie(A.Is, A.Target, A.Offset, A.Index, A.IsExact, A.IfSet,
                  A.Depends) == std::tie(B.Is, B.Target, B.Offset, B.Index,
                                         B.IsExact, B.IfSet, B.Depends) &&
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

Value chosen(Terms &Numbers, const Value &Either, bool Holds) {
  Value Side = Holds ? Either.Depends->IfTrue : Either.Depends->IfFalse;
  if (Either.Is == Value::Unknown && (Either.Offset || Either.Index)) {
    Side = displaced(Side, Either.Offset, Either.Names);
    if (Either.Index && (Side.Target || Side.Depends)) {
      Side.Index = Side.Index ? Numbers.binary(BO_Add, Side.Index, Either.Index)
                              : Either.Index;
      Side.Stride = std::gcd(Side.Stride, Either.Stride);
    }
  }
  if (Either.Passed)
    Side.Passed = Either.Passed;
  return Side;
}

const Term *Store::join(const Term *A, const Term *B, const Term *Guard) {
  Terms &Numbers = Log.Numbers;
  if (A == B || Guard)
    return A == B ? A : Numbers.select(Guard, A, B);
  if (A->isFloating() || B->isFloating())
    return Numbers.anyReal();
  Interval Range = A->Range.hull(B->Range);
  Origin From = A->has(Origin::Stored) || B->has(Origin::Stored)
                    ? Origin::Widened | Origin::Stored
                    : Origin::Widened;
  return Numbers.symbol(From, Int64.range().contains(Range) ? Int64 : UInt64,
                        Range);
}

Value Store::join(const Value &A, const Value &B, const Term *Guard) {
  if (isSame(A, B) || (A.known() && A.known() == B.known()))
    return A;
  if (A.Is == Value::Number && B.Is == Value::Number)
    return number(join(A.Amount, B.Amount, Guard));
  auto IfSet = [&]() -> const Term * {
    auto Of = [&](const Value &Side) {
      return Side.IfSet ? Side.IfSet : Log.Numbers.constant(!Side.isUnset());
    };
    const Term *Either = join(Of(A), Of(B), Guard);
    return Either->Known == 1 ? nullptr : Either;
  };
  if (A.isUnset() != B.isUnset()) {
    Value Set = A.isUnset() ? B : A;
    Set.IfSet = IfSet();
    Set.Depends = nullptr;
    return Set.Is == Value::Pointer ? Set : Value();
  }
  if (A.isUnset())
    return A.Is == B.Is ? valueOfForm(A.Is) : Value();
  if (A.Target != B.Target || !A.Target) {
    Escape.expose(A);
    Escape.expose(B);
    if (A.space() != B.space() || A.space() == Space::Unknown ||
        (A.family() != B.family() && A.space() != Space::Pageable))
      return {};
  }
  Value Either = A;
  Either.IsExact = A.IsExact && B.IsExact && A.Target == B.Target;
  Either.IfSet = IfSet();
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
    Value FromA = B;
    FromA.Offset -= A.Offset;
    Either.Index = join(A.Index ? A.Index : Log.Numbers.constant(0),
                        offsetOf(Log.Numbers, FromA), Guard);
  }
  return Either;
}

/// As in `if (bytes > capacity) cudaMalloc(&data, bytes);`. What follows must
/// suit the new memory, and so takes the old to be like it.
static bool replacesOnDemand(Terms &Numbers, const Value &New, const Value &Old,
                             const Term *Guard, bool IsNewIfTrue) {
  const Region *Made = New.region(), *Kept = Old.region();
  if (!Guard || !Made || !Kept || !Made->Size || !isCudaFamily(Made->From) ||
      Kept->Is != Region::Input || Kept->In != Space::Unknown ||
      objectOf(*Kept).Argument || New.Offset || New.Index || Old.Offset ||
      Old.Index)
    return false;
  auto IsOutgrown = [&](const Term &Capacity, const Term &Wanted) {
    return Capacity.bare().Is == Term::Symbol &&
           Capacity.has(Origin::Stored | Origin::Global) &&
           !Made->Size->mentions(Capacity.bare()) &&
           (Wanted.Known ? Wanted.Known == Made->Size->Known
                         : Made->Size->mentions(Wanted.bare()));
  };
  return Guard->any([&](const Term &Test) {
    if (Test.is(BO_LT)
            ? !IsOutgrown(*Test.Left, *Test.Right)
            : !Test.is(BO_EQ) || !(IsOutgrown(*Test.Left, *Test.Right) ||
                                   IsOutgrown(*Test.Right, *Test.Left)))
      return false;
    // No flag may have a say beside the size.
    Terms::Substitution Outgrown{{&Test, Numbers.constant(Test.is(BO_LT))}};
    return Numbers.substitute(Guard, Outgrown)->Range.truth() == IsNewIfTrue;
  });
}

/// A variable that holds one of two CUDA buffers, as after a swap, still holds
/// the same one at each use. A region of its own keeps that.
Value Store::either(const Value &A, const Value &B, const Term *Guard) {
  bool WasKept[] = {A.Target && objectOf(*A.Target).IsKept,
                    B.Target && objectOf(*B.Target).IsKept};
  Value Joined = join(A, B, Guard);
  const Value *Grown = replacesOnDemand(Log.Numbers, A, B, Guard, true) ? &A
                       : replacesOnDemand(Log.Numbers, B, A, Guard, false)
                           ? &B
                           : nullptr;
  if (Grown)
    Joined = pointerTo(*Grown->Target);
  if (!Joined.Target || !A.region() || !B.region() || A.Target == B.Target ||
      Joined.family() == Family::NotAllocated ||
      Joined.space() == Space::Pageable || A.Target->Is == Region::Handle)
    return Joined;
  const Region &First = *A.Target, &Second = *B.Target;
  Object &Chosen = create(Region::Input);
  Chosen.IsEither = true;
  Chosen.presumeLike(Grown ? *Grown->Target : First);
  Chosen.IsPresumed = Grown || First.IsPresumed || Second.IsPresumed;
  if (First.Size == Second.Size)
    Chosen.Size = First.Size;
  Joined.Target = &Chosen;
  Joined.IsExact = true;
  Escape.expose(Joined);
  // Each of the two must still be released, under one name or the other.
  Chosen.Among = {&objectOf(First), &objectOf(Second)};
  Chosen.IsKept = false;
  objectOf(First).IsKept = WasKept[0];
  objectOf(Second).IsKept = WasKept[1];
  return Joined;
}

Value Store::choose(const Term *Condition, const Value &A, const Value &B) {
  Value Joined = either(A, B, Condition);
  if (Condition && !Joined.Amount && !isSame(A, B))
    Joined.Depends = new (Log.Storage) Choice{Condition, A, B};
  return Joined;
}

SharedContents Store::join(const Contents &A, const Contents &B,
                           const Term *Guard) {
  auto Both = std::make_shared<Contents>(Contents{
      A.Of, A.Rest, A.Generation, A.Epoch, std::max(A.Depth, B.Depth)});
  bool SameRest = A.Rest == B.Rest &&
                  (A.Rest != Contents::Opaque || A.Generation == B.Generation);
  if (!SameRest) {
    Both->Rest = Contents::Opaque;
    Both->Generation = ++Generations;
  }
  Both->From = A.From == B.From ? A.From : Origin::None;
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
    Value Joined = choose(Guard, First, Second);
    if (Kind == Integer && Joined.Is == Value::Unknown)
      Joined = First.Amount && Second.Is == Value::Uninitialized ? First
               : Second.Amount && First.Is == Value::Uninitialized
                   ? Second
                   : number(Log.Numbers.symbol(Origin::Widened,
                                               Where.integerType()));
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
      Escape.exposeHeld(pointerTo(*Written.CopyOf->Of), 0);
  }
  Both->Cells.append(Scalars);
  return Both;
}

void Store::joinReleases(const State &Other, const Term *Guard) {
  Terms &Numbers = Log.Numbers;
  Now.Releases.merge(
      Other.Releases,
      [&](const Released *A, const Released *B) -> const Released * {
        if (A && B && !A->Guard && !B->Guard)
          return A;
        if (!Guard)
          return nullptr;
        auto Where = [&](const Released *Side) {
          return Side && Side->Guard ? Side->Guard
                                     : Numbers.constant(Side != nullptr);
        };
        auto *Either = new (Log.Storage) Released(A ? *A : *B);
        Either->Guard = Numbers.select(Guard, Where(A), Where(B));
        if (Either->Guard->Known == 1)
          Either->Guard = nullptr;
        Either->MayBeFatal |=
            (A ? Now : Other).LastUnseenCall > Either->At.Order;
        return Either;
      });
}

void Store::join(const State &Other) {
  Paths::Meeting Both = Conditions.join(Now.Path, Other.Path);
  join(Other, Both.Guard);
  Now.Path = Both.Path;
}

void Store::join(const State &Other, const Term *Guard) {
  SharedMap<SharedContents> Merged = Now.Objects;
  Merged.merge(
      Other.Objects,
      [&](const SharedContents &A, const SharedContents &B) -> SharedContents {
        const Object &Owner = *(A ? A : B)->Of;
        // An object that one path made does not exist on the other.
        if ((!A || !B) && Owner.Is != Region::Input && !Owner.IsExposed)
          return A ? A : B;
        return join(*contentsOf(Owner), *contentsOf(Owner, Other), Guard);
      });
  Now.Objects = std::move(Merged);
  joinReleases(Other, Guard);
  if (Now.Epoch != Other.Epoch)
    forgetExposed();
  if (Now.Device != Other.Device)
    Now.Device = Log.Numbers.symbol(Origin::Widened);
  Now.LastUnseenCall = std::max(Now.LastUnseenCall, Other.LastUnseenCall);
  Now.Assumed.join(Other.Assumed);
  // A pass through a loop begins with the order that the first round left.
  if (Guard)
    Now.Queued.join(Other.Queued);
  else
    Now.Queued = Other.Queued;
}

} // namespace cuda_tidy
