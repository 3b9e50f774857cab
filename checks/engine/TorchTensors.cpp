// What a tensor refers to, who owns its elements, and the pointers to them.
#include "checks/engine/Torch.h"

using namespace clang;

namespace cuda_tidy::pytorch {
namespace {

constexpr int64_t PointerSize = 8;

/// The parameter that holds the tensor, if nothing has changed it since entry.
const ParmVarDecl *parameterOf(const Engine &Eng, const Region &Version) {
  const Object *Shared = objectOf(Version).Parent;
  const Object *Holder = Shared ? Shared->Parent : nullptr;
  const FunctionDecl &Root = *Eng.Entries.Function;
  if (!Holder || Shared->ParentOffset || !Holder->Argument ||
      static_cast<unsigned>(*Holder->Argument) >= Root.getNumParams())
    return nullptr;
  const ParmVarDecl *Parameter = Root.getParamDecl(*Holder->Argument);
  return isTensor(Parameter->getType()) ? Parameter : nullptr;
}

Value holding(Store &Heap, const Value &Held) {
  Object &Made = Heap.create(Region::Temporary);
  Heap.fill(Made, Contents::Zero);
  if (Held.Target)
    Heap.storePointer(pointerTo(Made), Held);
  return pointerTo(Made);
}

/// The pointer at an address. One of several becomes one that is not known.
const Region &settled(Store &Heap, const Value &Address) {
  Value Held = Heap.loadPointer(displaced(Address, 0));
  if (Held.region())
    return *Held.Target;
  Heap.Escape.expose(Held);
  Value Fresh = holding(Heap, {});
  Heap.fill(*Fresh.Target, Contents::Opaque);
  if (Address.region() && !Held.isUnset())
    Heap.storePointer(displaced(Address, 0), Fresh);
  return *Fresh.Target;
}

} // namespace

Tensor Model::unknown(Origin From) {
  Origin OfFlags = From == Origin::Derived ? Origin::Stored : From;
  return {{Numbers.symbol(OfFlags, Bool), nullptr, Numbers.symbol(OfFlags),
           Space::Unknown, false, &newShape(From)},
          Numbers.symbol(OfFlags, Bool),
          &Known.Storages.emplace_back()};
}

Tensor Model::tensorAt(const Value &Address) {
  const Region &Shared = settled(Heap, Address);
  const Region &Version = settled(Heap, pointerTo(Shared));
  if (auto Found = Known.Tensors.find(&Version); Found != Known.Tensors.end())
    return Found->second;
  const ParmVarDecl *Parameter = parameterOf(Eng, Version);
  Tensor Met = unknown(Parameter ? Origin::Parameter : Origin::Derived);
  if (Parameter)
    Met.Is.PlacedBy = Met.Data->LaidOutBy =
        new (Eng.TU.Log.Storage) TensorArgument{Parameter};
  const Description &Place =
      Known.Places.try_emplace(&Shared, Met.Is).first->second;
  Met.Is.override({Place.IsCuda, Place.PlacedBy});
  return Known.Tensors[&Version] = Met;
}

Tensor Model::allocate(const Description &Like) {
  Tensor Made{Like, Like.HasFormat ? anyFlag() : Numbers.constant(1),
              &Known.Storages.emplace_back()};
  Made.Is.HasFormat = false;
  Made.Data->Allocated = Eng.site(Call.At);
  Made.Data->Sizes = Like.Sizes;
  Made.Data->Owners = holding(Heap, {}).Target;
  return Made;
}

Value Model::give(const Tensor &Made) {
  const Region *Owners = Made.Data->Owners;
  Value Version = holding(Heap, Owners ? pointerTo(*Owners) : Value());
  Value Shared = holding(Heap, Version);
  Known.Tensors[Version.Target] = Made;
  Known.Places[Shared.Target] = Made.Is;
  own(*Made.Data, 1);
  return wrap(Eng, Call, Shared);
}

Value Model::share(const Value &Address) {
  own(*tensorAt(Address).Data, 1);
  return wrap(Eng, Call, Heap.loadPointer(displaced(Address, 0)));
}

void Model::own(const Elements &Data, int Change) {
  if (!Data.Owners || Data.Owners->EscapesAt)
    return;
  Value Place = pointerTo(*Data.Owners);
  std::optional<int64_t> Before =
      Heap.load(Place, PointerSize, Store::Integer).known();
  if (!Before)
    return Heap.Escape.expose(Place);
  Heap.store(Place, PointerSize, number(Numbers.constant(*Before + Change)));
  if (*Before + Change != 0)
    return;
  Released How{Eng.site(Call.At)};
  How.Guard = Data.IsCopy;
  for (const Object *Memory : llvm::make_second_range(Data.Regions))
    Eng.Lives.markReleased(*Memory, How);
}

void Model::use(Elements &Data) {
  Data.IsUnset = false;
  for (const Object *Memory : llvm::make_second_range(Data.Regions)) {
    Heap.Escape.markEscaped(pointerTo(*Memory));
    Heap.fill(*Memory, Contents::Opaque);
  }
}

void Model::lend(Elements &Data) {
  use(Data);
  if (Data.Owners)
    Heap.Escape.expose(pointerTo(*Data.Owners));
}

Value Model::pointerInto(const Tensor &Of, QualType Element, bool IsStrided) {
  Elements &Data = *Of.Data;
  if (Data.Borrowed)
    return Of.Part ? Heap.conjurePointer(Origin::Address) : *Data.Borrowed;
  Space In = holds(Of.Is.IsCuda)   ? Space::Device
             : fails(Of.Is.IsCuda) ? *Of.Is.OnHost
                                   : Space::Unknown;
  // A typed pointer is refused unless the type is the tensor's.
  int64_t Typed = Element->isVoidType() ? 0 : sizeOf(Eng.AST, Element);
  const Term *Each = Typed ? Numbers.constant(Typed) : elementSize(Of.Is.Type);
  bool IsOwn = Data.Allocated && !Of.Part;
  const Term *Size = nullptr;
  if (IsOwn || holds(Of.IsContiguous))
    Size =
        Numbers.binary(BO_Mul, count(IsOwn ? *Data.Sizes : *Of.Is.Sizes), Each);
  Elements::View Wanted{Of.Part, In, Size, IsStrided};
  for (auto [Seen, Memory] : Data.Regions)
    if (Seen == Wanted)
      return pointerTo(*Memory);

  // What is written through one region does not show in the log of another.
  bool IsWatched = Data.Regions.empty() && !Of.Part && Data.Owners &&
                   !Data.Owners->EscapesAt;
  if (!IsWatched)
    use(Data);
  Object &Memory = Heap.create(IsOwn ? Region::Allocation : Region::Input);
  Memory.In = In;
  Memory.Size = Size;
  Memory.IsKept = true;
  Memory.StartsUninitialized = Data.IsUnset;
  Memory.Origin = Data.Allocated;
  if (Data.Allocated)
    Memory.From = Family::Container;
  if (Data.LaidOutBy)
    Memory.Decl = Data.LaidOutBy->Parameter;
  Memory.Tensor = new (Eng.TU.Log.Storage) TensorMemory{
      Eng.site(Call.At), IsStrided ? nullptr : Data.LaidOutBy, Of.Is.PlacedBy};
  Data.Regions.emplace_back(Wanted, &Memory);
  // Code that gets hold of the tensor reaches the memory through this.
  if (IsWatched)
    Heap.storePointer(displaced(pointerTo(*Data.Owners), PointerSize),
                      pointerTo(Memory));
  else
    Heap.Escape.expose(pointerTo(Memory));
  return pointerTo(Memory);
}

void forgetUnrelatedSizes(Engine &Eng, const Launch &Started) {
  llvm::SmallPtrSet<const Term *, 8> Told;
  llvm::SmallPtrSet<const Region *, 8> Given;
  for (const Term *Size : Started.Threads->GridDim)
    Told.insert_range(Size->symbols());
  for (const Value &Argument : Started.Arguments) {
    if (Argument.Amount)
      Told.insert_range(Argument.Amount->symbols());
    Given.insert(Argument.Target);
    Given.insert_range(Eng.Heap.reachedFrom(Argument));
  }
  // A count of elements is some product of the other unknowns.
  auto IsUnrelated = [&](const Term *Symbol) {
    return !Told.contains(Symbol) ||
           (Told.size() > 1 &&
            llvm::any_of(Eng.Torch->Shapes, [&](const Shape &Each) {
              return Each.Count == Symbol;
            }));
  };
  for (const Region *Memory : Given)
    if (Memory && Memory->Tensor && Memory->Size &&
        llvm::any_of(Memory->Size->symbols(), IsUnrelated))
      objectOf(*Memory).Size = nullptr;
}

Value Model::callSpecialMember() {
  Value Self = displaced(Call.Object.Is, 0);
  bool Copies = Call.Arguments.size() == 1 && isTensor(Call.typeAt(0));
  bool Constructs = isa<CXXConstructorDecl>(Call.Callee);
  if (Constructs && !Copies) {
    if (Call.Arguments.empty())
      Heap.storePointer(Self, valueOfForm(Value::Null));
    else
      invalidate(Eng, Call);
    return {};
  }
  // `t[0] = x` assigns elements, where `t = x` makes `t` refer to others.
  if (Call.Object.Expr &&
      (!Copies || !Call.Object.Expr->IgnoreParenImpCasts()->isLValue()) &&
      !isa<CXXDestructorDecl>(Call.Callee)) {
    lend(*tensorAt(Self).Data);
    return Self;
  }
  std::optional<Tensor> Old;
  if (!Constructs && Heap.loadPointer(Self).region())
    Old = tensorAt(Self);
  // A move counts as a copy, which only keeps the elements for longer.
  if (Copies) {
    Tensor New = tensorAt(Call.argument(0));
    own(*New.Data, 1);
    if (!Self.region() || Self.Index || objectOf(*Self.Target).IsExposed)
      lend(*New.Data);
    Heap.storePointer(Self, Heap.loadPointer(displaced(Call.argument(0), 0)));
  }
  // Where a copy was elided, two temporaries destroy one object.
  if (Old && !Copies && Self.region())
    Heap.storePointer(Self, valueOfForm(Value::Null));
  if (Old)
    own(*Old->Data, -1);
  return Self;
}

} // namespace cuda_tidy::pytorch
