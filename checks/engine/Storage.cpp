#include "checks/engine/Engine.h"
#include "checks/engine/SharedNames.h"

using namespace clang;

namespace cuda_tidy {

/// Floating values are followed only there.
static bool isPrivateStorage(const Region &Target) {
  return Target.Is == Region::Variable || Target.Is == Region::Temporary;
}

Value Storage::addressOf(const ValueDecl &Named) {
  if (auto Local = Active->Variables.find(&Named);
      Local != Active->Variables.end())
    return Local->second;
  if (const auto *Part = dyn_cast<BindingDecl>(&Named))
    return Part->getBinding() ? Eng.Exprs.evaluateTree(Part->getBinding())
                              : Value();
  // What device code may name of the host's, such as a texture reference, the
  // compiler provides on both sides.
  if (const auto *Variable = dyn_cast<VarDecl>(&Named);
      Variable && frame().OnDevice &&
      TU.Declared.spaceOf(*Variable) == Space::Pageable)
    return {};
  const Decl *Key = Named.getCanonicalDecl();
  if (auto Global = Globals.find(Key); Global != Globals.end())
    return Global->second;
  Value Address;
  if (isa<FunctionDecl>(Named)) {
    Object &Code = Heap.create(Region::Code);
    Code.Decl = &Named;
    Address = pointerTo(Code);
  } else if (Named.getType()->isReferenceType()) {
    Address = Heap.conjurePointer(Origin::Global);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Named)) {
    bool IsShared = Variable->hasGlobalStorage() &&
                    TU.Index.isUserCode(*Variable) &&
                    TU.Declared.spaceOf(*Variable) == Space::Pageable;
    const Region *Known =
        IsShared ? globalNamed(sharedName(*Variable)).Target : nullptr;
    // Two statics of one function can have the same name.
    Object &Storage = Known && Known->Is == Region::Input
                          ? objectOf(*Known)
                          : Heap.create(Region::Variable);
    Eng.Births.describeVariable(Storage, *Variable);
    Storage.IsExposed = true;
    Address = pointerTo(Storage, Variable);
  }
  return Globals[Key] = Address;
}

Value Storage::globalNamed(llvm::StringRef Name) {
  auto [Known, IsNew] = ByName.try_emplace(Name);
  if (IsNew) {
    Known->second = &Heap.create(Region::Input);
    Known->second->In = Space::Pageable;
    Known->second->From = Family::NotAllocated;
    Known->second->IsExposed = true;
    Known->second->SharedName = Known->first();
  }
  return pointerTo(*Known->second);
}

Value Storage::conjure(QualType Type, Origin From) {
  if (Type.isNull() || Type->isVoidType())
    return {};
  if (isAggregate(Type))
    return Eng.Births.temporary(Type, Contents::Opaque);
  if (isAddress(Type))
    return Heap.conjurePointer(From);
  return number(
      Type->isFloatingType()
          ? Numbers.anyReal()
          : Numbers.symbol(From, intTypeOf(AST, Type).value_or(Int64)));
}

Value Storage::conjureFor(const Expr *Result, Origin From) {
  if (!Result)
    return {};
  return conjure(Result->isGLValue() ? AST.VoidPtrTy : Result->getType(), From);
}

Value Storage::load(const Value &From, QualType Type) {
  if (Type.isVolatileQualified() ||
      (From.space() == Space::Symbol && !frame().OnDevice))
    return conjure(Type, Origin::Data);
  if (std::optional<Value> Fixed = constantIn(From))
    return *Fixed;
  if (Type->isFloatingType() &&
      (!From.Target || !isPrivateStorage(*From.Target)))
    return number(Numbers.anyReal());
  if (std::optional<Value> Handle =
          Type->isPointerType() ? Eng.Names.elementAt(From) : std::nullopt)
    return *Handle;
  Value Found = Heap.load(From, sizeOf(AST, Type),
                          isAddress(Type) ? Store::Address : Store::Integer);
  if (Type->isFloatingType() && !(Found.Amount && Found.Amount->isFloating()))
    return number(Numbers.anyReal());
  if (std::optional<IntType> Integer = intTypeOf(AST, Type);
      Integer && Found.Amount)
    Found.Amount = Numbers.cast(Found.Amount, *Integer);
  if (Found.Is != Value::Number && From.Passed)
    inherit(Found, From);
  return Found;
}

/// A pointer inside an argument came to the function with that argument.
void Storage::inherit(Value &Held, const Value &Holder) {
  auto Outermost = [&](const Handoff *Passed) {
    const Handoff *Found = nullptr;
    for (; Passed; Passed = Passed->Previous)
      if (frame().isWithin(Passed->Callee) && !Passed->IsObject &&
          (!frame().OnDevice || Passed->Callee->OnDevice))
        Found = Passed;
    return Found;
  };
  const Handoff *Carrier = Outermost(Holder.Passed);
  const Frame *Maker = Held.Target ? Held.Target->Origin.In : nullptr;
  if (Carrier && !Outermost(Held.Passed) &&
      !(Maker && Maker->isWithin(Carrier->Callee)))
    Held.Passed = new (TU.Log.Storage)
        Handoff{Carrier->Argument, Carrier->Callee, Held.Passed};
}

/// Whether it is a member of the object of a running method of its own class.
bool Storage::isOwnMember(const Value &Address) const {
  for (const Activation *Each = Active; Each && Address.Names;
       Each = Each->Caller)
    if (Each->This.Target == Address.Target &&
        Each->In->Function->getDeclContext() == Address.Names->getDeclContext())
      return true;
  return false;
}

void Storage::store(const Value &To, QualType Type, Value Stored) {
  int64_t Size = sizeOf(AST, Type);
  Eng.Names.overwrite(To, isAggregate(Type));
  if (isAggregate(Type))
    return Heap.copy(To, Stored, Size);
  if (To.space() == Space::Symbol && !frame().OnDevice)
    return Heap.Escape.expose(Stored);
  // Many threads write a kernel's results, and only one is simulated.
  bool IsShared =
      frame().OnDevice && To.Target && !objectOf(*To.Target).IsDeviceLocal;
  // A kernel hands out the real address of a variable, not the host's stand-in.
  if (IsShared && Stored.space() == Space::Symbol) {
    Heap.Escape.expose(Stored);
    Stored = pointerTo(Eng.Births.allocate(frame().Function->getBody(),
                                           Space::Device, Family::NotAllocated,
                                           nullptr, Contents::Opaque));
    Heap.Escape.expose(Stored);
  }
  if (isAddress(Type) || Stored.Target) {
    TU.Presumed.record(To.Names, Stored, isOwnMember(To));
    return Heap.store(To, Size, Stored);
  }
  Value Place = To;
  if (Place.Index)
    Place.Index = AnyIndex;
  if (Place.Index || IsShared || Stored.Is != Value::Number)
    Stored =
        conjure(Type, isa_and_present<FieldDecl>(To.Names) && !frame().OnDevice
                          ? Origin::Stored
                          : Origin::Data);
  Heap.store(Place, Size, Stored);
}

/// The value of a constant that is declared outside the running function.
std::optional<Value> Storage::constantIn(const Value &Address) {
  const Region *Target = Address.region();
  if (!Target || Target->Is != Region::Variable || !objectOf(*Target).IsExposed)
    return std::nullopt;
  const VarDecl *Defined = nullptr;
  const auto &Named = *cast<VarDecl>(Target->Decl);
  QualType Type = Named.getType();
  if (!Type.isConstQualified() ||
      (!Type->isArithmeticType() && !Type->isEnumeralType()))
    return std::nullopt;
  const Expr *Initial = Named.getAnyInitializer(Defined);
  if (!Initial || Initial->isValueDependent() || isa<ParmVarDecl>(Named) ||
      !Defined->evaluateValue())
    return std::nullopt;
  if (auto Known = Constants.find(Defined); Known != Constants.end())
    return Known->second;
  // The initializer gives the number its shape, where we can follow it.
  Constants[Defined] = {};
  Value Shaped = Eng.Exprs.evaluateTree(Initial);
  const APValue &Exact = *Defined->evaluateValue();
  if (Exact.isInt() &&
      (!Shaped.known() || Shaped.Amount->Range.Lo != toWide(Exact.getInt())))
    Shaped = number(Numbers.constant(toWide(Exact.getInt())));
  return Constants[Defined] = Shaped;
}

void Storage::fix(const VarDecl &Variable, Value Given) {
  QualType Type = Variable.getType();
  if (Given.Target) {
    objectOf(*Given.Target).noteHolder(&Variable);
  } else if (Type->isFloatingType()) {
    if (!Given.Amount || !Given.Amount->isFloating())
      Given = number(Numbers.anyReal());
  } else if (!Type->isPointerType()) {
    if (Given.Is != Value::Number)
      Given = conjure(Type, Origin::Data);
    else if (std::optional<IntType> Integer = intTypeOf(AST, Type))
      Given.Amount = Numbers.cast(Given.Amount, *Integer);
  }
  Active->valueOf(&Variable) = Given;
}

Value Storage::readFixed(const VarDecl &Variable, const Value &Held) {
  Value Found = Heap.resolve(Held);
  if (Found.isUnset() && !Found.Names)
    Found.Names = &Variable;
  return Found;
}

Value Storage::read(const Expr &Place) {
  Value Address = Eng.valueOf(&Place);
  QualType Type = Place.getType();
  int64_t Size = sizeOf(AST, Type);
  if (Type.isVolatileQualified())
    Eng.Queues.poll(Address);
  Access Made;
  Made.Pointer = Address;
  Made.Reads = true;
  Made.Bytes = Size ? Numbers.constant(Size) : nullptr;
  Eng.Events.touch(unwrap(&Place), Made);
  if (!isAggregate(Type))
    return load(Address, Type);
  Value Copy = Eng.Births.temporary(Type, Contents::Opaque);
  Heap.copy(Copy, Address, Size);
  return Copy;
}

void Storage::assign(const Expr &Place, const Value &Stored, bool AlsoReads) {
  Value Address = Eng.valueOf(&Place);
  int64_t Size = sizeOf(AST, Place.getType());
  if (Place.getType().isVolatileQualified())
    Eng.Queues.poll(Address);
  Access Made;
  Made.Pointer = Address;
  Made.Reads = AlsoReads;
  Made.Writes = true;
  Made.Bytes = Size ? Numbers.constant(Size) : nullptr;
  Eng.Events.touch(unwrap(&Place), Made);
  // A loop that sets one number of an array goes on to set the others.
  if (Eng.LoopDepth && Stored.Is == Value::Number && Address.Target &&
      !Address.Index && isa<ArraySubscriptExpr>(unwrap(&Place)) &&
      Place.getType()->isArithmeticType()) {
    Address.Index = AnyIndex;
    Address.Stride = Size;
  }
  store(Address, Place.getType(), Stored);
}

} // namespace cuda_tidy
