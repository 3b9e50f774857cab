#include "checks/engine/Engine.h"
#include "checks/engine/Models.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy {

// A longer list of initializers is a table of data.
constexpr unsigned MaxListLength = 64;

/// The temporary that a struct-valued expression was evaluated into.
static Object *movable(const Value &Result) {
  const Region *Target = Result.region();
  return Target && Target->Is == Region::Temporary && !Result.Offset &&
                 !Result.Index
             ? &objectOf(*Target)
             : nullptr;
}

Value Objects::temporary(QualType Type, Contents::Filling With) {
  // Its space stays unknown until it is clear where the object is built.
  Object &Storage = Heap.create(Region::Temporary);
  Storage.IsDeviceLocal = frame().OnDevice;
  Storage.Class = Type->getAsCXXRecordDecl();
  if (int64_t Size = sizeOf(AST, Type))
    Storage.Size = Numbers.constant(Size);
  Heap.fill(Storage, With);
  return pointerTo(Storage);
}

Object &Objects::allocate(const Stmt *At, Space In, Family From,
                          const Term *Size, Contents::Filling With) {
  Object &Made = Heap.create(Region::Allocation);
  Made.In = In;
  Made.From = From;
  Made.Size = Size;
  Made.Origin = Eng.site(At);
  Made.Device = Heap.Now.Device;
  Made.StartsUninitialized = With == Contents::Uninitialized;
  Made.IsDeviceLocal = frame().OnDevice;
  Heap.fill(Made, With);
  return Made;
}

void Objects::describeVariable(Object &Storage, const VarDecl &Declared) {
  Storage.Is = Region::Variable;
  Storage.Decl = &Declared;
  Storage.From = Family::NotAllocated;
  Storage.Class = Declared.getType()->getAsCXXRecordDecl();
  Storage.IsDeviceLocal = frame().OnDevice && Declared.hasLocalStorage();
  if (frame().OnDevice && Declared.isLocalVarDeclOrParm())
    Storage.In = Space::Unknown;
  else if (!Storage.IsRegistered)
    Storage.In = Declared.hasLocalStorage() ? Space::Pageable
                                            : TU.Declared.spaceOf(Declared);
  if (int64_t Size = sizeOf(AST, Declared.getType()))
    Storage.Size = Numbers.constant(Size);
}

Value Objects::variable(const VarDecl &Declared, Contents::Filling With) {
  // A scalar in a loop keeps its region, so that the rounds can be joined.
  Value &Address = Active->Variables[&Declared];
  if (!Address.Target || isAggregate(Declared.getType())) {
    Object &Storage = Heap.create(Region::Variable);
    describeVariable(Storage, Declared);
    Address = pointerTo(Storage, &Declared);
  }
  Heap.fill(*Address.Target, With);
  return Address;
}

void Objects::declare(const DeclStmt &Statement, const VarDecl &Declared) {
  if (Active->Graph.locals().isFixed(&Declared))
    return Eng.Typed.fix(Declared, Eng.valueOf(Declared.getInit()));
  bool IsLost =
      Declared.hasLocalStorage() && Declarations::lostInitializer(Declared);
  Entries.IsDamaged |= IsLost;
  // Nor does it keep the values that nvcc allows for a variable-length array.
  if (IsLost ||
      (Declared.hasInit() && Declared.getType()->isVariableArrayType())) {
    variable(Declared, Contents::Opaque);
    return;
  }
  const Expr *Initial = Declared.getInit();
  QualType Type = Declared.getType();
  Value Given = Eng.valueOf(Initial);
  if (!Declared.hasLocalStorage()) {
    // It was perhaps initialized by an earlier call.
    if (Initial)
      TU.Presumed.record(&Declared, Given);
    if (Object *Built = movable(Given))
      Built->IsAdopted = true;
    return Heap.Escape.expose(Given);
  }
  if (Type->isReferenceType()) {
    Active->Variables[&Declared] = Given;
    return;
  }
  Object *Storage = isAggregate(Type) ? movable(Given) : nullptr;
  if (Storage) {
    Storage->IsAdopted = true;
    describeVariable(*Storage, Declared);
    Active->Variables[&Declared] = pointerTo(*Storage, &Declared);
  } else {
    bool IsSet =
        Initial || Declared.isInvalidDecl() || Declared.isExceptionVariable();
    Value Address =
        variable(Declared, IsSet ? Contents::Opaque : Contents::Uninitialized);
    Storage = &objectOf(*Address.Target);
    Storage->StartsUninitialized = !IsSet;
    if (Initial)
      Eng.Typed.store(Address, Type, Given);
  }
  Storage->Origin = Eng.site(&Statement);
}

void Objects::initialize(const Value &Address, QualType Type,
                         const Expr *Initial) {
  Value Given = Eng.valueOf(Initial);
  Eng.Typed.store(Address, Type, Given);
  if (Object *Built = isAggregate(Type) ? movable(Given) : nullptr) {
    Built->IsAdopted = true;
    // Its constructor kept its address, which is not that of the copy.
    bool PointsToItself = Heap.reachedFrom(Given).contains(Built);
    if (Built->IsExposed || PointsToItself)
      Heap.Escape.expose(Address);
    if (PointsToItself)
      Heap.overwrite(Address, sizeOf(AST, Type));
  }
}

void Objects::initializeMember(const CXXCtorInitializer &Member) {
  const Expr *Initial = Member.getInit();

  Value Address = Active->This;
  if (const FieldDecl *Field = Member.getAnyMember()) {
    if (const IndirectFieldDecl *Nested = Member.getIndirectMember())
      for (const NamedDecl *Outer : Nested->chain().drop_back())
        Address = memberOf(Address, *cast<FieldDecl>(Outer));
    return initialize(memberOf(Address, *Field), Field->getType(), Initial);
  }
  if (Initial->getType().isNull())
    return invalidate(Eng, Address, AST.VoidPtrTy);
  const CXXRecordDecl *Part = Initial->getType()->getAsCXXRecordDecl();
  if (Member.isBaseInitializer())
    Address = baseOf(Address,
                     cast<CXXMethodDecl>(frame().Function)->getParent(), Part);
  // An empty base shares its address with a member.
  if (Part && !Part->isEmpty())
    initialize(Address, Initial->getType(), Initial);
}

void Objects::returnValue(const Expr &Returned) {
  Value Result = Eng.valueOf(&Returned);
  QualType Type = frame().Function->getReturnType();
  // With one region for every return statement, their members can be joined.
  if (Type->isRecordType() && Active->Graph.returnsInManyPlaces()) {
    Value &Common = Active->Slots[frame().Function->getBody()];
    if (!Common.Target)
      Common = temporary(Type, Contents::Opaque);
    Result = Common;
    initialize(Result, Type, &Returned);
  }
  Heap.storePointer(Eng.Exprs.slot(nullptr), Result);
}

Value Objects::evaluateList(const InitListExpr &List) {
  QualType Type = List.getType();
  if (List.isGLValue() || List.isTransparent() || List.isStringLiteralInit() ||
      (Type->isScalarType() && List.getNumInits()))
    return Eng.valueOf(List.getInit(0));
  if (!isAggregate(Type))
    return isAddress(Type) ? valueOfForm(Value::Null)
                           : number(Numbers.constant(0));
  bool IsSimple = List.getNumInits() <= MaxListLength &&
                  (!List.getArrayFiller() ||
                   isa<ImplicitValueInitExpr>(List.getArrayFiller()));
  Value Built = temporary(Type, IsSimple ? Contents::Zero : Contents::Opaque);
  if (!IsSimple) {
    for (const Expr *Element : List.inits())
      Heap.Escape.expose(Eng.valueOf(Element));
    return Built;
  }
  llvm::ArrayRef<Expr *> Rest = List.inits();
  auto Next = [&](const Value &Address, QualType PartType) {
    if (!Rest.empty() && Rest.front())
      initialize(Address, PartType, Rest.front());
    Rest = Rest.drop_front(!Rest.empty());
  };
  if (const ArrayType *Array = AST.getAsArrayType(Type)) {
    QualType Element = Array->getElementType();
    for (int64_t Offset = 0; !Rest.empty(); Offset += sizeOf(AST, Element))
      Next(displaced(Built, Offset), Element);
  } else if (const FieldDecl *Chosen = List.getInitializedFieldInUnion()) {
    Next(memberOf(Built, *Chosen), Chosen->getType());
  } else {
    if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
      for (const CXXBaseSpecifier &Base : Class->bases())
        Next(baseOf(Built, Class, Base.getType()->getAsCXXRecordDecl()),
             Base.getType());
    for (const FieldDecl *Field : Type->getAsRecordDecl()->fields())
      if (!Field->isUnnamedBitField())
        Next(memberOf(Built, *Field), Field->getType());
  }
  return Built;
}

Value Objects::evaluateLambda(const LambdaExpr &Lambda) {
  Value Closure = temporary(Lambda.getType(), Contents::Opaque);
  for (auto [Field, Initial] :
       llvm::zip(Lambda.getLambdaClass()->fields(), Lambda.capture_inits()))
    if (Initial)
      initialize(memberOf(Closure, *Field), Field->getType(), Initial);
  return Closure;
}

Value Objects::materialize(const MaterializeTemporaryExpr &Temporary) {
  QualType Type = Temporary.getType();
  Value Address = Eng.valueOf(Temporary.getSubExpr());
  if (!isAggregate(Type)) {
    Value Scalar = std::exchange(Address, temporary(Type, Contents::Opaque));
    Eng.Typed.store(Address, Type, Scalar);
  }
  if (Object *Storage = movable(Address); Storage && !frame().OnDevice) {
    Storage->In = Space::Pageable;
    Storage->From = Family::NotAllocated;
    Storage->Origin = Eng.site(&Temporary);
  }
  return Address;
}

Value Objects::construct(const CXXConstructExpr &Construction) {
  const CXXConstructorDecl &Constructor = *Construction.getConstructor();
  QualType Type = Construction.getType();
  if (Construction.isElidable() || Active->Graph.isOmittedCopy(&Construction)) {
    // The object was built in its final place, wherever that is.
    Value Original = Eng.valueOf(Construction.getArg(0));
    if (const Region *Storage = Original.region();
        Storage && !Storage->IsRegistered &&
        (Storage->Is == Region::Temporary || !Construction.isElidable() ||
         Active->Graph.isOmittedCopy(&Construction))) {
      objectOf(*Storage).Is = Region::Temporary;
      objectOf(*Storage).In = Space::Unknown;
      objectOf(*Storage).IsAdopted = false;
      return pointerTo(*Storage);
    }
  }
  if (Constructor.isTrivial() && Constructor.isCopyOrMoveConstructor())
    return Constructor.getParent()->isEmpty()
               ? temporary(Type, Contents::Opaque)
               : Eng.Typed.read(*Construction.getArg(0));
  bool IsZeroed = Construction.requiresZeroInitialization();
  bool IsKnown = Constructor.isTrivial() ||
                 (!Type->isArrayType() && TU.Index.isUserCode(Constructor));
  Value Built = temporary(Type, !IsKnown   ? Contents::Opaque
                                : IsZeroed ? Contents::Zero
                                           : Contents::Uninitialized);
  if (Constructor.isTrivial() || Type->isArrayType()) {
    objectOf(*Built.Target).StartsUninitialized = IsKnown && !IsZeroed;
    return Built;
  }
  Invocation Call{&Construction, &Constructor, {nullptr, Built}};
  for (const Expr *Argument : Construction.arguments())
    Call.Arguments.push_back({Argument, Eng.valueOf(Argument)});
  Eng.Calls.invoke(Call);
  return Built;
}

Value Objects::evaluateNew(const CXXNewExpr &New) {
  QualType Type = New.getAllocatedType();
  const FunctionDecl *Allocator = New.getOperatorNew();
  const Expr *Initial = New.getInitializer();
  // After an error, a list of arguments is left without a type.
  if (Initial && Initial->getType().isNull())
    return Eng.Exprs.evaluateUnknown(New);
  const Region *Built = Initial ? Eng.valueOf(Initial).region() : nullptr;
  bool IsUnset = !Initial || (isAggregate(Initial->getType()) && Built &&
                              Built->StartsUninitialized);
  const Term *Size = nullptr;
  if (int64_t Each = sizeOf(AST, Type))
    Size = Numbers.constant(Each);
  if (Size && New.isArray())
    Size = Numbers.binary(
        BO_Mul,
        Eng.Math.termOf(Eng.valueOf(New.getArraySize().value_or(nullptr))),
        Size);

  Value Address;
  if (Allocator && Allocator->isReservedGlobalPlacementOperator()) {
    Address = Eng.valueOf(New.getPlacementArg(0));
    if (!IsUnset)
      Eng.Events.touch({&New, Allocator, {}}, {New.getPlacementArg(0), Address},
                       Agent::Host,
                       /*Reads=*/false, /*Writes=*/true, Size);
    Heap.overwrite(Address, Size ? Size->Known.value_or(0) : 0);
  } else if (Allocator && TU.Index.isUserCode(*Allocator) &&
             !Allocator->isImplicit()) {
    Invocation Call{
        &New, Allocator, {}, {{nullptr, Size ? number(Size) : Value()}}};
    for (const Expr *Argument : New.placement_arguments())
      Call.Arguments.push_back({Argument, Eng.valueOf(Argument)});
    Address = Eng.Calls.invoke(Call);
    if (const Region *Made = Address.region())
      objectOf(*Made).StartsUninitialized = false;
    Heap.overwrite(Address, Size ? Size->Known.value_or(0) : 0);
  } else {
    bool IsPlain = Allocator &&
                   Allocator->isReplaceableGlobalAllocationFunction() &&
                   !TU.ReplacesNew && !frame().OnDevice;
    Object &Made =
        allocate(&New, IsPlain ? Space::Pageable : Space::Unknown,
                 IsPlain ? Family::New : Family::Unknown, Size,
                 IsUnset ? Contents::Uninitialized : Contents::Opaque);
    Made.Class = New.isArray() ? nullptr : Type->getAsCXXRecordDecl();
    Address = pointerTo(Made);
  }
  if (!IsUnset && !New.isArray())
    initialize(Address, Type, Initial);
  else if (!IsUnset)
    Heap.Escape.exposeHeld(Eng.valueOf(Initial), 0);
  return Address;
}

void Objects::evaluateDelete(const CXXDeleteExpr &Delete) {
  const FunctionDecl *Deallocator = Delete.getOperatorDelete();
  Value Pointer = Eng.valueOf(Delete.getArgument());
  if (!Deallocator || isa<CXXMethodDecl>(Deallocator) || TU.ReplacesNew)
    return Heap.Escape.expose(Pointer);
  Release Made;
  Made.At = Eng.site(&Delete);
  Made.Argument = Delete.getArgument();
  Made.Pointer = Pointer;
  Made.As = Family::New;
  Eng.Lives.release(Made);
}

void Objects::destroy(const Stmt *Trigger, const Value &Address,
                      QualType Type) {
  Type = Type.getNonReferenceType();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Type->isArrayType())
    return Heap.Escape.exposeHeld(Address, sizeOf(AST, Type));
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor() ||
      !Class->getDestructor() || Address.Is == Value::Null)
    return;
  const Region *Storage = Address.region();
  llvm::SaveAndRestore Copy(DyingCopy, Storage && objectOf(*Storage).CopiedBy
                                           ? objectOf(*Storage).CopiedBy
                                           : DyingCopy);
  Eng.Calls.invoke({Trigger, Class->getDestructor(), {nullptr, Address}});
}

void Objects::initializeGlobals() {
  for (const VarDecl *Global : TU.Index.globals()) {
    const Expr *Initial = Global->getInit();
    // What a constant initializer sets, another file's may have changed since.
    if (!Initial || Global->isInvalidDecl() || Global->isTemplated() ||
        Initial->containsErrors() || Global->hasConstantInitialization() ||
        !(Global->getType()->isRecordType() ||
          Global->getType()->isPointerType()) ||
        TU.Declared.spaceOf(*Global) != Space::Pageable)
      continue;
    Value Address = Eng.Typed.addressOf(*Global);
    if (!Address.Target)
      continue;
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(unwrap(Initial));
        Construction && !Construction->isElidable()) {
      if (Construction->getConstructor()->isTrivial())
        continue;
      // What the constructor leaves alone is zero.
      Invocation Call{
          Construction, Construction->getConstructor(), {nullptr, Address}};
      for (const Expr *Argument : Construction->arguments())
        Call.Arguments.push_back({Argument, Eng.Exprs.evaluateTree(Argument)});
      Heap.fill(*Address.Target, Contents::Zero);
      Eng.Calls.invoke(Call);
    } else {
      Eng.Exprs.evaluateTree(Initial);
      initialize(Address, Global->getType(), Initial);
    }
    if (std::exchange(Eng.IsPathOver, false))
      Heap.Now = State();
  }
}

void Objects::destroyGlobals() {
  Entries.ExitsAt = ++TU.Clock;
  for (const VarDecl *Global : llvm::reverse(TU.Index.globals()))
    if (Global->isThisDeclarationADefinition() && !Global->isInvalidDecl() &&
        !Global->isTemplated() && Global->getType()->isRecordType() &&
        TU.Declared.spaceOf(*Global) == Space::Pageable && !Eng.IsPathOver)
      destroy(frame().Function->getBody(), Eng.Typed.addressOf(*Global),
              Global->getType());
}

void Objects::runDestructor(const CFGImplicitDtor &Element) {
  const Stmt *Body = frame().Function->getBody();
  if (auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Dying = *Local->getVarDecl();
    if (!Dying.isNRVOVariable() && !isa<ParmVarDecl>(Dying))
      destroy(Local->getTriggerStmt() ? Local->getTriggerStmt() : Body,
              Active->Variables.lookup(&Dying), Dying.getType());
  } else if (auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    const CXXBindTemporaryExpr *Bound = Temporary->getBindTemporaryExpr();
    // Forgetting it keeps a later round from destroying it again.
    Value Address = std::exchange(Active->valueOf(Bound), Value());

    Value Result = Heap.loadPointer(Active->Slots.lookup(nullptr));
    if (Object *Dying = movable(Address);
        Dying && !Dying->IsAdopted && Result.Target != Dying)
      destroy(Bound, Address, Bound->getType());
  } else if (auto Member = Element.getAs<CFGMemberDtor>()) {
    const FieldDecl &Dying = *Member->getFieldDecl();
    destroy(Body, memberOf(Active->This, Dying), Dying.getType());
  } else if (auto Base = Element.getAs<CFGBaseDtor>()) {
    QualType Type = Base->getBaseSpecifier()->getType();
    destroy(Body,
            baseOf(Active->This,
                   cast<CXXMethodDecl>(frame().Function)->getParent(),
                   Type->getAsCXXRecordDecl()),
            Type);
  } else if (auto Deleted = Element.getAs<CFGDeleteDtor>()) {
    const CXXDeleteExpr *Delete = Deleted->getDeleteExpr();
    Value Address = Eng.valueOf(Delete->getArgument());
    const CXXDestructorDecl *Destructor =
        Deleted->getCXXRecordDecl()->getDestructor();
    if (Delete->isArrayForm() || !Destructor || Destructor->isVirtual())
      invalidate(Eng, Address, AST.VoidPtrTy);
    else if (Address.space() != Space::Device)
      destroy(Delete, Address, Delete->getDestroyedType());
  }
}

} // namespace cuda_tidy
