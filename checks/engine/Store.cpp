#include "checks/engine/Store.h"
#include "checks/engine/Layout.h"
#include "checks/models/Table.h"
#include <numeric>

using namespace clang;

namespace cuda_tidy {

// Beyond these, an object's contents are forgotten.
constexpr size_t MaxCells = 128;
constexpr unsigned MaxCopyDepth = 12;

static int64_t modulo(int64_t Number, int64_t Period) {
  return (Number % Period + Period) % Period;
}

bool Extent::mayOverlap(const Extent &Other) const {
  if (Index == Other.Index)
    return Offset < Other.Offset + Other.Size && Other.Offset < Offset + Size;
  int64_t Period = std::gcd(Stride, Other.Stride);
  if (Period == 0)
    return true;
  int64_t Gap = modulo(Other.Offset - Offset, Period);
  return Gap < Size || Period - Gap < Other.Size;
}

IntType Extent::integerType() const {
  IntType Plain{static_cast<uint8_t>(8 * std::min<int64_t>(Size, 8)), true};
  if (!Names)
    return Plain;
  const ASTContext &AST = Names->getASTContext();
  QualType Type =
      AST.getBaseElementType(Names->getType().getNonReferenceType());
  return sizeOf(AST, Type) == Size ? intTypeOf(AST, Type).value_or(Plain)
                                   : Plain;
}

/// An index into one array member does not reach the next member.
static bool mayAlias(const Cell &Written, const Extent &Wanted) {
  const auto *A = dyn_cast_or_null<FieldDecl>(Written.Where.Names);
  const auto *B = dyn_cast_or_null<FieldDecl>(Wanted.Names);
  if (Written.Where.Index != Wanted.Index && A && B && A != B &&
      A->getParent() == B->getParent() && !A->getParent()->isUnion())
    return false;
  return Written.Where.mayOverlap(Wanted);
}

Object &Store::create(Region::Form Is) {
  auto *Made = new (Log.Storage) Object;
  Made->Is = Is;
  Made->Id = Objects.size();
  Objects.push_back(Made);
  return *Made;
}

void Store::fill(const Region &Target, Contents::Filling With, Origin From) {
  Now.Objects.set(
      Target.Id,
      std::make_shared<Contents>(Contents{
          &objectOf(Target), With, ++Generations, Now.Epoch, 0, {}, From}));
}

SharedContents Store::contentsOf(const Region &Target, const State &In) const {
  const Object &Owner = objectOf(Target);
  SharedContents Found = In.Objects.get(Target.Id);
  if (Found && (!Owner.IsExposed || Found->Epoch == In.Epoch))
    return Found;
  return std::make_shared<Contents>(Contents{
      &Owner, Contents::Opaque, Owner.IsExposed ? In.Epoch : 0, In.Epoch});
}

Value Store::conjurePointer(Origin From, const ValueDecl *Holder,
                            bool InGlobal) {
  Object &Target = create(Region::Input);
  Target.Decl = Holder;
  Target.AddressFrom = From;
  if (Invariants::canHave(Holder))
    HoldersRead.ByHolder[Holder].IsInGlobal |= InGlobal;
  if (const Region *Like = Presumed.of(Holder, InGlobal))
    Target.presumeLike(*Like);
  return pointerTo(Target);
}

static bool isGlobal(const Region &Holder) {
  return Holder.Is == Region::Variable &&
         cast<VarDecl>(Holder.Decl)->hasGlobalStorage();
}

static Origin originOf(const Contents &Source, const Extent &Wanted) {
  const auto *Member = dyn_cast_if_present<FieldDecl>(Wanted.Names);
  if (Source.From == Origin::Device && Member &&
      api::describesPlacement(nameOf(Member)))
    return Origin::Placement;
  if (Source.From != Origin::None)
    return Source.From;
  if (Source.Of->AddressFrom == Origin::Outside)
    return Origin::Outside;
  // A member of an element may be a flag that suits the pointer beside it.
  if (Member)
    return Origin::Stored;
  if (Wanted.Index)
    return Origin::Data;
  if (isGlobal(*Source.Of))
    return Origin::Global;
  return Source.Of->Is == Region::Variable ? Origin::Unseen : Origin::Stored;
}

Value Store::readRest(const Contents &Source, const Extent &Wanted,
                      Scalar Kind) {
  if (Source.Rest == Contents::Zero)
    return Kind == Address ? valueOfForm(Value::Null)
                           : number(Log.Numbers.constant(0));
  if (Source.Rest == Contents::Uninitialized)
    return valueOfForm(Value::Uninitialized);
  auto Conjure = [&] {
    Origin From = originOf(Source, Wanted);
    return Kind == Address
               ? conjurePointer(From, Wanted.Names, isGlobal(*Source.Of))
               : number(Log.Numbers.symbol(From, Wanted.integerType()));
  };
  // The numbers in an array are not kept.
  if (Kind == Integer && Wanted.Index)
    return Conjure();
  auto [Entry, IsNew] = Conjured.try_emplace(
      {Source.Of, Source.Generation, Wanted.Offset, Wanted.Index});
  if (!IsNew)
    return Entry->second;
  Value Made = Entry->second = Conjure();
  if (Made.Target && Source.Generation == 0 && !Wanted.Index) {
    objectOf(*Made.Target).Parent = Source.Of;
    objectOf(*Made.Target).ParentOffset = Wanted.Offset;
  }
  return Made;
}

void Store::forEachNumberOnEntry(
    llvm::function_ref<void(const Object &, int64_t, const Term &)> Visit) {
  for (const auto &[Place, Held] : Conjured)
    if (auto [Holder, Generation, Offset, Index] = Place;
        Held.Amount && Generation == 0 && !Index)
      Visit(*Holder, Offset, *Held.Amount);
}

void Store::forEachPointerFound(
    llvm::function_ref<void(const Object &, const Object &)> Visit) {
  llvm::SmallVector<std::pair<const Object *, const Object *>> Found;
  for (const auto &[Place, Held] : Conjured)
    if (Held.Target)
      Found.emplace_back(std::get<0>(Place), &objectOf(*Held.Target));
  llvm::sort(Found, [](const auto &A, const auto &B) {
    return A.second->Id < B.second->Id;
  });
  for (auto [Holder, Target] : Found)
    Visit(*Holder, *Target);
}

Value Store::read(const Contents &Source, Extent Wanted, Scalar Kind) {
  // What the writes that may have hit it left there.
  std::optional<Value> Perhaps;
  auto Include = [&](const Value &Found) {
    Perhaps = Perhaps ? join(*Perhaps, Found) : Found;
  };
  auto Uncertain = [&] {
    Perhaps->IsExact = false;
    Perhaps->Depends = nullptr;
    Escape.expose(*Perhaps);
    return *Perhaps;
  };
  for (const Cell &Written : llvm::reverse(Source.Cells)) {
    if (!mayAlias(Written, Wanted))
      continue;
    const Extent &Where = Written.Where;
    Extent Inner = Wanted;
    Inner.Offset -= Where.Offset;
    bool IsCertain = Where.covers(Wanted);
    if (Where.Index == Wanted.Index) {
      Inner.Index = nullptr;
      Inner.Stride = 0;
    } else if (!Where.Index && Written.CopyOf && Where.Size > Wanted.Stride) {
      // An index into a copied array stays inside it.
      IsCertain = Inner.Offset >= 0 && Inner.Offset < Where.Size &&
                  (Where.Size == Extent::Endless ||
                   (Source.Of->Size && Source.Of->Size->Known == Where.Size));
    } else {
      int64_t Period = std::max(1U, std::gcd(Where.Stride, Wanted.Stride));
      Inner = {modulo(Inner.Offset, Period), nullptr, 0, Wanted.Size,
               Wanted.Names};
    }
    Value Found;
    if (Written.CopyOf && !(Inner.Index && Written.CopiedFrom.Index) &&
        Inner.Offset >= 0 && Inner.Offset + Inner.Size <= Where.Size) {
      Inner.Offset += Written.CopiedFrom.Offset;
      if (Written.CopiedFrom.Index) {
        Inner.Index = Written.CopiedFrom.Index;
        Inner.Stride = Written.CopiedFrom.Stride;
      }
      Found = read(*Written.CopyOf, Inner, Kind);
    } else if (!Written.CopyOf && Inner.Offset == 0 &&
               Inner.Size == Where.Size) {
      Found = Written.Holds;
    }
    if (IsCertain && !Perhaps)
      return Found;
    Include(Found);
    if (IsCertain)
      return Uncertain();
  }
  if (!Perhaps)
    return readRest(Source, Wanted, Kind);
  Include(readRest(Source, Wanted, Kind));
  return Uncertain();
}

Value Store::resolve(Value Either) const {
  while (Either.Depends) {
    std::optional<bool> Holds = Now.Assumed.truth(*Either.Depends->Condition);
    if (!Holds)
      break;
    Either = chosen(Log.Numbers, Either, *Holds);
  }
  if (Either.IfSet && Now.Assumed.truth(*Either.IfSet) == true)
    Either.IfSet = nullptr;
  return Either;
}

Value Store::load(const Value &From, int64_t Size, Scalar Kind) {
  Extent Wanted = Extent::at(From, Size);
  auto AnyNumber = [&](Origin Of) {
    return number(Log.Numbers.symbol(Of, Wanted.integerType()));
  };
  if (!From.region()) {
    bool IsElement = From.Index && !isa_and_present<FieldDecl>(From.Names);
    Origin Of = IsElement ? Origin::Data : Origin::Stored;
    return Kind == Address ? conjurePointer(Of, From.Names) : AnyNumber(Of);
  }
  Value Found = resolve(read(*contentsOf(*From.Target), Wanted, Kind));
  if (Kind == Integer && Found.Is != Value::Number && !Found.Target)
    return Found.Is == Value::Null ? number(Log.Numbers.constant(0))
                                   : AnyNumber(Origin::Data);
  if (Found.isUnset() && !Found.Names)
    Found.Names = From.Names;
  return Found;
}

void Store::amend(const Object &Target, const Extent &Where,
                  llvm::function_ref<void(Value &)> Change) {
  auto Changed = std::make_shared<Contents>(*contentsOf(Target));
  for (Cell &Written : llvm::reverse(Changed->Cells))
    if (Written.Where == Where && !Written.CopyOf) {
      Change(Written.Holds);
      return Now.Objects.set(Target.Id, Changed);
    }
}

void Store::write(const Value &To, Cell Written) {
  if (!To.region()) {
    // It may have hit anything whose address is out of sight.
    if (To.Target || Written.Holds.Is != Value::Number)
      forgetExposed();
    return;
  }
  // So may a pointer that came from unseen code rather than from the caller.
  const Object &Target = objectOf(*To.Target);
  if (Target.Is == Region::Input &&
      (Target.In == Space::Unknown || Target.IsEither) && !Target.Argument &&
      !Target.Parent && (Written.Holds.Target || Written.CopyOf))
    forgetExposed();
  auto Changed = std::make_shared<Contents>(*contentsOf(*To.Target));
  llvm::erase_if(Changed->Cells, [&](const Cell &Old) {
    return Written.Where.covers(Old.Where);
  });
  if (Written.CopyOf)
    Changed->Depth = std::max(Changed->Depth, Written.CopyOf->Depth + 1);
  Changed->Cells.push_back(std::move(Written));
  Changed->Epoch = Now.Epoch;
  Now.Objects.set(To.Target->Id, Changed);
  if (Changed->Cells.size() > MaxCells || Changed->Depth > MaxCopyDepth) {
    Escape.exposeHeld(pointerTo(*To.Target), 0);
    fill(*To.Target, Contents::Opaque);
  }
}

static bool isPrivate(const Value &Pointer) {
  const Region *Target = Pointer.region();
  return Target && !objectOf(*Target).IsExposed &&
         (Target->Is == Region::Variable || Target->Is == Region::Temporary);
}

void Store::store(const Value &To, int64_t Size, const Value &Stored) {
  // A pointer that is overwritten no longer keeps its memory.
  if (SharedContents Before =
          To.region() && !isPrivate(To) && !To.Index && Stored.Target
              ? contentsOf(*To.Target)
              : nullptr)
    for (const Cell &Old : Before->Cells)
      if (const Region *Lost = Old.Holds.region();
          Lost && Old.Where == Extent::at(To, Size) && objectOf(*Lost).Holders)
        --objectOf(*Lost).Holders;
  if (Stored.Target) {
    Object &Held = objectOf(*Stored.Target);
    Held.noteHolder(To.Names);
    Held.Holders += !isPrivate(To);
    Held.IsShared |= !isPrivate(To);
    // A global may be read by anyone, but memory that only holds data needs no
    // exposing: its contents do not matter.
    if (!To.region() ||
        (objectOf(*To.Target).IsExposed && Held.Is != Region::Allocation))
      Escape.expose(Stored);
  }
  write(To, {Extent::at(To, Size), Stored});
}

void Store::copy(const Value &To, const Value &From, int64_t Size) {
  if (!From.region() || !To.region()) {
    Escape.exposeHeld(From, Size);
    overwrite(To, Size);
    return;
  }
  if (!isPrivate(To))
    forEachHeld(From, Size, [](const Value &Held) {
      objectOf(*Held.Target).IsKept = objectOf(*Held.Target).IsShared = true;
    });
  write(To, {Extent::at(To, Size),
             {},
             contentsOf(*From.Target),
             Extent::at(From, Size)});
}

void Store::overwrite(const Value &To, int64_t Size, Contents::Filling With,
                      Origin From) {
  const Region *Target = To.region();
  if (!Target) {
    if (To.Target)
      forgetExposed();
    return;
  }
  bool IsWhole = !To.Index && To.Offset == 0 &&
                 (Size == 0 || (Target->Size && Target->Size->Known == Size));
  if (IsWhole)
    return fill(*Target, With, From);
  write(To, {Extent::at(To, Size),
             {},
             std::make_shared<Contents>(Contents{
                 &objectOf(*Target), With, ++Generations, 0, 0, {}, From})});
}

static void visitCells(const Contents &Source, const Extent &Part,
                       llvm::SmallPtrSetImpl<const Contents *> &Seen,
                       llvm::function_ref<void(const Value &)> Visit) {
  for (const Cell &Written : Source.Cells) {
    if (!mayAlias(Written, Part))
      continue;
    if (Written.Holds.Target)
      Visit(Written.Holds);
    if (Written.CopyOf && Seen.insert(Written.CopyOf.get()).second)
      visitCells(*Written.CopyOf, Extent(), Seen, Visit);
  }
}

void Store::forEachHeld(const Value &Pointer, int64_t Size,
                        llvm::function_ref<void(const Value &)> Visit) {
  // Stale contents too: what they pointed to is still reachable.
  if (SharedContents Source =
          Pointer.Target ? Now.Objects.get(Pointer.Target->Id) : nullptr) {
    llvm::SmallPtrSet<const Contents *, 4> Seen;
    visitCells(*Source, Size ? Extent::at(Pointer, Size) : Extent(), Seen,
               Visit);
  }
}

llvm::SmallPtrSet<const Region *, 8> Store::reachedFrom(const Value &Pointer) {
  llvm::SmallVector<Value, 4> Work;
  llvm::SmallPtrSet<const Region *, 8> Reached;
  for (Work.push_back(Pointer); !Work.empty();)
    forEachHeld(Work.pop_back_val(), 0, [&](const Value &Held) {
      if (Reached.insert(Held.Target).second)
        Work.push_back(Held);
    });
  return Reached;
}

static void collectOffsets(const Contents &Source, int64_t Shift,
                           llvm::SmallSetVector<int64_t, 8> &Offsets) {
  for (const Cell &Written : Source.Cells) {
    if (Written.Where.Index || Offsets.size() >= MaxCells)
      continue;
    int64_t At = Shift + Written.Where.Offset;
    if (Written.Holds.Target)
      Offsets.insert(At);
    else if (Written.CopyOf)
      collectOffsets(*Written.CopyOf, At - Written.CopiedFrom.Offset, Offsets);
  }
}

llvm::SmallVector<int64_t> Contents::pointerOffsets() const {
  llvm::SmallSetVector<int64_t, 8> Offsets;
  collectOffsets(*this, 0, Offsets);
  return {Offsets.begin(), Offsets.end()};
}

llvm::SmallVector<std::pair<int64_t, Value>>
Store::heldBy(const Region &Holder) {
  llvm::SmallVector<std::pair<int64_t, Value>> Held;
  for (int64_t At : contentsOf(Holder)->pointerOffsets())
    if (Value Found = loadPointer(displaced(pointerTo(Holder), At));
        Found.Target)
      Held.emplace_back(At, Found);
  return Held;
}

} // namespace cuda_tidy
