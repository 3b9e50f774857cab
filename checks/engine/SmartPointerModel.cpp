// std::unique_ptr and std::shared_ptr, which are taken to begin with their
// pointer. A shared_ptr goes on with the address of a block that counts its
// owners.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isSmartPointer(const CXXRecordDecl *Class) {
  return libraryOf(Class) == "std" &&
         llvm::is_contained({"unique_ptr", "shared_ptr", "__shared_ptr",
                             "__shared_ptr_access"},
                            nameOf(Class));
}

const CXXRecordDecl *deleterOf(const CXXRecordDecl *Owner) {
  QualType Deleter =
      nameOf(Owner) == "unique_ptr" ? typeArgument(Owner, 1) : QualType();
  return Deleter.isNull() ? nullptr : Deleter->getAsCXXRecordDecl();
}

/// Whether `new` and `delete` of the type reach the standard heap.
bool usesStandardHeap(const Engine &Eng, QualType Type) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  auto HasNone = [](const CXXRecordDecl *Part) {
    return llvm::none_of(Part->methods(), [](const CXXMethodDecl *Method) {
      return Method->getDeclName().isAnyOperatorNewOrDelete();
    });
  };
  return !Eng.TU.ReplacesNew &&
         (!Class || (Class->hasDefinition() && HasNone(Class) &&
                     Class->forallBases(HasNone)));
}

/// The only member of a class that satisfies the test, or null.
template <class Range, class Test>
const CXXMethodDecl *only(Range Members, Test Fits) {
  llvm::SmallVector<const CXXMethodDecl *> Fitting;
  for (const CXXMethodDecl *Member : Members)
    if (Fits(Member))
      Fitting.push_back(Member);
  return Fitting.size() == 1 ? Fitting.front() : nullptr;
}

const CXXMethodDecl *callOperatorOf(const CXXRecordDecl &Deleter) {
  return only(Deleter.methods(), [](const CXXMethodDecl *Method) {
    return Method->getOverloadedOperator() == OO_Call &&
           Method->getNumParams() == 1 &&
           Method->getParamDecl(0)->getType()->isPointerType();
  });
}

/// Runs the deleter on what the owner holds.
void dispose(Engine &Eng, const Invocation &Call, const Value &Held) {
  const CXXRecordDecl *Deleter = deleterOf(classOf(Call));
  if (!Held.Target || !Deleter || !Deleter->hasDefinition())
    return Eng.Heap.Escape.expose(Held);
  QualType Owned = typeArgument(classOf(Call), 0);
  if (nameOf(Deleter) == "default_delete") {
    const CXXRecordDecl *Class = Owned->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->isPolymorphic() &&
        Held.space() == Space::Pageable)
      Eng.Births.destroy(Call.At, Held, Owned);
    return Eng.Heap.Escape.expose(Held);
  }
  const CXXMethodDecl *Delete = callOperatorOf(*Deleter);
  if (!Delete || !Deleter->isEmpty())
    return Eng.Heap.Escape.expose(Held);
  Eng.Calls.invoke({Call.At, Delete, {}, {{nullptr, Held}}});
}

/// The members of the block: the count, the pointer, and the Family that the
/// last owner releases it as.
constexpr int64_t BlockOffset = 8, OwnedOffset = 8, FamilyOffset = 16;

Value blockOf(Engine &Eng, const Value &Owner) {
  return Eng.Heap.loadPointer(displaced(Owner, BlockOffset));
}

Value newBlock(Engine &Eng, const Invocation &Call, const Value &Owned,
               Family As) {
  Value Block = pointerTo(Eng.Births.allocate(
      Call.At, Space::Pageable, Family::Container, nullptr, Contents::Opaque));
  Eng.Heap.store(Block, 8, number(Eng.Numbers.constant(1)));
  Eng.Heap.storePointer(displaced(Block, OwnedOffset), Owned);
  Eng.Heap.store(displaced(Block, FamilyOffset), 8,
                 number(Eng.Numbers.constant(static_cast<int>(As))));
  return Block;
}

/// Returns the new count.
const Term *addOwners(Engine &Eng, const Value &Block, int Count) {
  if (!Block.region())
    return nullptr;
  const Term *Sum = Eng.Numbers.binary(
      BO_Add, Eng.Math.termOf(Eng.Heap.load(Block, 8, Store::Integer)),
      Eng.Numbers.constant(Count));
  Eng.Heap.store(Block, 8, number(Sum));
  return Sum;
}

void dropOwner(Engine &Eng, const Invocation &Call, const Value &Block) {
  const Term *Left = addOwners(Eng, Block, -1);
  if (!Left || Left->Known != 0 || Block.Target->EscapesAt)
    return;
  Value Owned = Eng.Heap.loadPointer(displaced(Block, OwnedOffset));
  auto As =
      Family(Eng.Heap.load(displaced(Block, FamilyOffset), 8, Store::Integer)
                 .known()
                 .value_or(0));
  QualType Type = typeArgument(classOf(Call), 0);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (isCudaFamily(As) && Owned.region() && Owned.family() == As)
    Eng.Lives.markReleased(*Owned.Target, {Eng.site(Call.At)});
  // An object with a base may hand out further owners of itself.
  else if (As == Family::New && Class && Class->hasDefinition() &&
           !Class->isPolymorphic() && !Class->getNumBases() &&
           Owned.space() == Space::Pageable && !Owned.Offset)
    Eng.Births.destroy(Call.At, Owned, Type);
}

/// What a lambda or a functor certainly releases its argument as.
Family familyOfDeleter(Engine &Eng, QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  const CXXMethodDecl *Delete =
      Class && Class->hasDefinition() ? callOperatorOf(*Class) : nullptr;
  const FunctionDecl *Body =
      Delete ? Eng.TU.definitionToRun(*Delete, /*OnDevice=*/false) : nullptr;
  if (const Analysis::Outcome *Alone =
          Body ? Eng.TU.outcomeOf(*Body, /*OnDevice=*/false) : nullptr)
    for (const Effect &Each : Alone->Effects.Effects)
      if (Each.Is == Effect::Releases && Each.Of == AccessPath{0} &&
          Each.Guard.empty() && !Each.HasHiddenGuard)
        return Each.From;
  return Family::Unknown;
}

/// Takes the pointer that a constructor, an assignment or reset() is given, and
/// for a shared_ptr sets Block.
Value adopt(Engine &Eng, const Invocation &Call, Value &Block) {
  Store &Heap = Eng.Heap;
  bool IsShared = nameOf(classOf(Call)) != "unique_ptr";
  if (Call.Arguments.empty())
    return valueOfForm(Value::Null);
  QualType Given = Call.typeAt(0);
  if (isSmartPointer(Given.getNonReferenceType()->getAsCXXRecordDecl())) {
    Value Shared = Heap.loadPointer(displaced(Call.argument(0), 0));
    if (nameOf(Given.getNonReferenceType()->getAsCXXRecordDecl()) !=
        "unique_ptr") {
      Block = blockOf(Eng, Call.argument(0));
      if (Given->isRValueReferenceType())
        Heap.storePointer(displaced(Call.argument(0), BlockOffset),
                          valueOfForm(Value::Null));
      else
        addOwners(Eng, Block, 1);
    }
    if (Given->isRValueReferenceType())
      Heap.storePointer(displaced(Call.argument(0), 0),
                        valueOfForm(Value::Null));
    // With a second argument, it points to a part of what it keeps alive.
    return Call.Arguments.size() == 1 ? Shared : Value();
  }
  Value Pointer = scalarAt(Eng, Call, 0);
  if (!isAddress(Given.getNonReferenceType()) || !Pointer.Target)
    return Pointer.Is == Value::Null ? Pointer : Value();
  objectOf(*Pointer.Target).IsKept |= IsShared;
  Family As = Family::Unknown;
  const Region *Deleter = scalarAt(Eng, Call, 1).region();
  const api::Function *Entry =
      Deleter && Deleter->Is == Region::Code
          ? Eng.TU.entryOf(*cast<FunctionDecl>(Deleter->Decl))
          : nullptr;
  if (Entry && Entry->Does == api::Action::Release)
    As = Entry->Of;
  else if ((IsShared ? Call.Arguments.size() == 1
                     : nameOf(deleterOf(classOf(Call))) == "default_delete") &&
           usesStandardHeap(Eng, typeArgument(classOf(Call), 0)))
    As = Family::New;
  if (As != Family::Unknown)
    Eng.Lives.release(
        {Eng.site(Call.At), Call.Arguments[0].Expr, Pointer, As, Entry, {}},
        /*IsCertain=*/false);
  if (IsShared)
    Block = newBlock(Eng, Call, Pointer,
                     As == Family::Unknown && Call.Arguments.size() == 2
                         ? familyOfDeleter(Eng, Call.typeAt(1))
                         : As);
  return Pointer;
}

/// std::make_unique and std::make_shared.
std::optional<Value> make(Engine &Eng, const Invocation &Call) {
  QualType Type = typeArgument(Call.expr()->getType()->getAsCXXRecordDecl(), 0);
  if (Type.isNull() || !usesStandardHeap(Eng, Type))
    return std::nullopt;
  Object &Made = Eng.Births.allocate(Call.At, Space::Pageable, Family::New,
                                     nullptr, Contents::Opaque);
  Invocation Construction{Call.At, nullptr, {nullptr, pointerTo(Made)}};
  Made.Class = Type->getAsCXXRecordDecl();
  if (Made.Class && Made.Class->hasDefinition())
    Construction.Callee = only(Made.Class->ctors(), [&](const CXXMethodDecl
                                                            *Candidate) {
      return Candidate->getMinRequiredArguments() <= Call.Arguments.size() &&
             Candidate->getNumParams() >= Call.Arguments.size() &&
             !Candidate->isImplicit() && !Candidate->isDeleted() &&
             !cast<CXXConstructorDecl>(Candidate)->isCopyOrMoveConstructor();
    });
  bool IsPlain = Construction.Callee &&
                 Construction.Callee->getNumParams() == Call.Arguments.size();
  for (size_t Position = 0; IsPlain && Position < Call.Arguments.size();
       ++Position) {
    QualType Wanted = Construction.Callee->getParamDecl(Position)->getType();
    IsPlain = Wanted->isScalarType() &&
              Call.typeAt(Position).getNonReferenceType()->isScalarType();
    Construction.Arguments.push_back(
        {Call.Arguments[Position].Expr,
         IsPlain ? scalarAt(Eng, Call, Position) : Value()});
  }
  if (IsPlain)
    Eng.Calls.invoke(Construction);
  else
    invalidate(Eng, Call);
  Value Owner = wrap(Eng, Call, pointerTo(Made));
  if (nameOf(Call.Callee) == "make_shared")
    Eng.Heap.storePointer(displaced(Owner, BlockOffset),
                          newBlock(Eng, Call, pointerTo(Made), Family::New));
  return Owner;
}

} // namespace

std::optional<Value> callSmartPointer(Engine &Eng, const Invocation &Call) {
  Store &Heap = Eng.Heap;
  llvm::StringRef Name = nameOf(Call.Callee);
  if (Name == "make_unique" || Name == "make_shared")
    return make(Eng, Call);
  if (!isSmartPointer(classOf(Call)))
    return std::nullopt;
  Value Self = displaced(Call.Object.Is, 0);
  bool IsShared = nameOf(classOf(Call)) != "unique_ptr";
  auto Adopt = [&] {
    Value Block = valueOfForm(Value::Null);
    Heap.storePointer(Self, adopt(Eng, Call, Block));
    if (IsShared)
      Heap.storePointer(displaced(Self, BlockOffset), Block);
  };
  if (isa<CXXConstructorDecl>(Call.Callee)) {
    Adopt();
    return Value();
  }
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  Value Held = Heap.loadPointer(Self);
  if (Name == "get" || Operator == OO_Arrow || Operator == OO_Star)
    return Held;
  if (Operator == OO_Subscript)
    return Eng.Math.advance(Held, Call.argument(0),
                            sizeOf(Eng.AST, Call.expr()->getType()));
  if (isa<CXXConversionDecl>(Call.Callee))
    return number(Eng.Numbers.binary(BO_NE, Eng.Math.termOf(Held),
                                     Eng.Numbers.constant(0)));
  if (Name == "release") {
    Heap.storePointer(Self, valueOfForm(Value::Null));
    return Held;
  }
  if (Name == "reset" || Operator == OO_Equal ||
      isa<CXXDestructorDecl>(Call.Callee)) {
    Value Block = IsShared ? blockOf(Eng, Self) : Value();
    Adopt();
    if (!IsShared) {
      dispose(Eng, Call, Held);
      return Self;
    }
    // The count may be unknown, and then the object lives on.
    Heap.forEachHeld(Held, 0, [](const Value &Owned) {
      objectOf(*Owned.Target).IsKept = true;
    });
    dropOwner(Eng, Call, Block);
    return Self;
  }
  return std::nullopt;
}

} // namespace cuda_tidy
