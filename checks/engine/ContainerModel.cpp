// Vectors, arrays, strings and maps. Whatever its real layout, a vector is
// taken to begin with its pointer, and its size to follow.
#include "checks/engine/Models.h"
#include "checks/engine/ProjectCalls.h"
#include "checks/ir/Excess.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr int64_t SizeOffset = 8;

bool isVector(const CXXRecordDecl *Class) {
  return isOneOf(nameOf(Class), "vector vector_base device_vector host_vector");
}

class Vector {
public:
  Vector(Engine &Eng, const Invocation &Call, QualType Element, Space In)
      : Eng(Eng), Heap(Eng.Heap), Call(Call), Self(Call.Object.Is),
        Element(Element), ElementSize(sizeOf(Eng.AST, Element)), In(In) {}

  std::optional<Value> call();
  /// A map is a vector whose indices are never known.
  std::optional<Value> callAsMap();

  /// A class that a model file describes.
  Value callAsDescribed();

  Value storage();

private:
  Value size() {
    return Eng.Typed.load(displaced(Self, SizeOffset), Eng.AST.getSizeType());
  }
  void setSize(const Value &Count) {
    Heap.store(displaced(Self, SizeOffset), 8, number(Eng.Math.termOf(Count)));
  }
  Value at(const Value &Position) {
    return Eng.Math.advance(storage(), Position, ElementSize);
  }
  Value anywhere() { return at(number(Eng.Numbers.symbol(Origin::Data))); }
  bool isCount(size_t Position) const {
    return Position < Call.Arguments.size() &&
           Call.typeAt(Position)->isIntegerType();
  }
  Value reallocate(const Value &Count, Contents::Filling With);
  void touchRange();
  std::optional<Value> construct();
  void append();
  bool outgrow(const Value &Count);

  Engine &Eng;
  Store &Heap;
  const Invocation &Call;
  Value Self;
  QualType Element;
  int64_t ElementSize;
  Space In;
};

Value Vector::storage() {
  Value Held = Heap.loadPointer(displaced(Self, 0));
  if (Held.space() == In && Held.family() == Family::Container)
    return Held;
  if (!Held.region() || Held.Target->Is != Region::Input) {
    Held = Heap.conjurePointer(Origin::Address);
    Heap.Escape.expose(Held);
  }
  Object &Elements = objectOf(*Held.Target);
  Elements.In = In;
  Elements.From = Family::Container;
  Elements.Decl = Self.Names;
  return Held;
}

Value Vector::reallocate(const Value &Count, Contents::Filling With) {
  const Term *Bytes = nullptr;
  if (Count.Amount && ElementSize)
    Bytes = Eng.Numbers.binary(BO_Mul, Count.Amount,
                               Eng.Numbers.constant(ElementSize));
  Object &Elements =
      Eng.Births.allocate(Call.At, In, Family::Container, Bytes, With);
  Elements.Decl = Self.Names;
  Heap.storePointer(Self, pointerTo(Elements));
  setSize(Count);
  return pointerTo(Elements);
}

/// Elements are copied from a device vector, or from a range of plain pointers,
/// which are the host's.
void Vector::touchRange() {
  size_t Count = Call.Arguments.size();
  if (Count == 1 &&
      isVector(Call.typeAt(0).getNonReferenceType()->getAsCXXRecordDecl()))
    if (Value Elements = Heap.loadPointer(Call.argument(0));
        Elements.region() && Elements.family() == Family::Container &&
        Elements.space() == Space::Device) {
      Eng.Events.touch(Call, {Call.Arguments[0].Expr, Elements}, Agent::Copy,
                       /*Reads=*/true, /*Writes=*/false, Elements.Target->Size);
      Heap.Now.Queued.waitForAll();
    }
  for (size_t Position = 0; Position + 1 < Count; ++Position)
    if (Call.typeAt(Position)->isPointerType() &&
        Call.typeAt(Position + 1)->isPointerType())
      return Eng.Events.touch(Call, Call.Arguments[Position],
                              In == Space::Pageable ? Agent::Host : Agent::Copy,
                              /*Reads=*/true, /*Writes=*/false);
}

std::optional<Value> Vector::construct() {
  auto IsSpelled = [&](size_t Position) {
    return Position < Call.Arguments.size() &&
           !isa_and_nonnull<CXXDefaultArgExpr>(Call.Arguments[Position].Expr);
  };
  if (!IsSpelled(0) || (isCount(0) && !IsSpelled(1))) {
    reallocate(isCount(0) ? Call.argument(0) : number(Eng.Numbers.constant(0)),
               Element->isScalarType() && In == Space::Pageable
                   ? Contents::Zero
                   : Contents::Opaque);
    return Value();
  }
  touchRange();
  Value Count = isCount(0) ? Call.argument(0) : Value();
  if (isVector(Call.typeAt(0).getNonReferenceType()->getAsCXXRecordDecl()))
    Count =
        Heap.load(displaced(Call.argument(0), SizeOffset), 8, Store::Integer);
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position)
    invalidate(Eng, Call.argument(Position), Call.typeAt(Position));
  reallocate(Count, Contents::Opaque);
  return Value();
}

/// Releases the elements of a device vector that has no room for Count of them.
/// Only one that is as it was constructed is known to have none to spare.
bool Vector::outgrow(const Value &Count) {
  const Region *Old = Heap.loadPointer(Self).region();
  if (In != Space::Device || !Old || !Old->Size || !Count.Amount ||
      Old->From != Family::Container ||
      !isa_and_present<CXXConstructExpr>(Old->Origin.Stmt))
    return false;
  Terms &Numbers = Eng.Numbers;
  const Term *Wanted =
      Numbers.binary(BO_Mul, Count.Amount, Numbers.constant(ElementSize));
  const Term *Had = size().Amount;
  if (!Had)
    return false;
  const Term *Grows = Numbers.binary(BO_LT, Had, Count.Amount);
  std::optional<bool> Decided = Heap.Now.Assumed.truth(*Grows);
  if (!Decided.value_or(isLargerByForm(Numbers, *Wanted, *Old->Size)))
    return false;
  Released How{Eng.site(Call.At)};
  How.Guard = Decided ? nullptr : Grows;
  Eng.Lives.markReleased(*Old, How);
  return true;
}

void Vector::append() {
  if (const Term *Had = size().Amount;
      Had &&
      outgrow(number(Eng.Numbers.binary(BO_Add, Had, Eng.Numbers.constant(1)))))
    reallocate(Value(), Contents::Opaque);
  if (Value Old = storage(); Old.Target)
    objectOf(*Old.Target).Size = nullptr;
  Eng.Typed.store(anywhere(), Element, scalarAt(Eng, Call, 0));
  setSize(number(Eng.Numbers.symbol(Origin::Widened, UInt64)));
}

std::optional<Value> Vector::call() {
  llvm::StringRef Name = nameOf(Call.Callee);
  if (isa<CXXConstructorDecl>(Call.Callee))
    return construct();
  if (isa<CXXDestructorDecl>(Call.Callee)) {
    Value Held = Heap.loadPointer(Self);
    if (In == Space::Device && Held.region() &&
        Held.Target->Is == Region::Allocation)
      Eng.Lives.markReleased(*Held.Target, {Eng.site(Call.At)});
    Heap.Escape.exposeHeld(Held, 0);
    return Value();
  }
  if (Name == "size")
    return size();
  if (Name == "data" || Name == "begin" || Name == "cbegin" || Name == "front")
    return wrap(Eng, Call, storage());
  if (Name == "end" || Name == "cend")
    return wrap(Eng, Call, at(size()));
  if (Name == "back")
    return wrap(Eng, Call, anywhere());
  if (Name == "at" || Call.Callee->getOverloadedOperator() == OO_Subscript)
    return wrap(Eng, Call, at(Call.argument(0)));
  if (Name == "push_back" && Element->isScalarType()) {
    append();
    return Value();
  }
  if (isOneOf(Name, "resize reserve assign") && isCount(0))
    outgrow(Call.argument(0));
  if (Name == "resize" && Call.Arguments.size() == 1) {
    Heap.Escape.expose(storage());
    Value Elements = reallocate(Call.argument(0), Contents::Opaque);
    // Host code may count on spare capacity, which is not known.
    if (In == Space::Pageable)
      objectOf(*Elements.Target).Size = nullptr;
    return Value();
  }
  if (Name == "assign" || Name == "insert" ||
      Call.Callee->getOverloadedOperator() == OO_Equal)
    touchRange();
  return std::nullopt;
}

Value Vector::callAsDescribed() {
  llvm::StringRef Name = nameOf(Call.Callee);
  if (Call.Arguments.empty() &&
      isOneOf(Name, "size data begin cbegin end cend"))
    return *call();
  if (isa<CXXDestructorDecl>(Call.Callee)) {
    Eng.Queues.passUnseenCode();
    return *call();
  }
  // RMM's containers start with no room to spare. A project's may have some.
  if (libraryOf(Call.Callee) == "rmm" && isOneOf(Name, "resize reserve") &&
      isCount(0))
    outgrow(Call.argument(0));
  if (!isa<CXXConstructorDecl>(Call.Callee))
    return callSummarized(Eng, Call, {});
  // A constructor does not give its object away.
  callSummarized(Eng, {Call.At, Call.Callee, {}, Call.Arguments}, {});
  // Two numbers may be a width and a height.
  bool IsCounted =
      isCount(0) &&
      llvm::none_of(llvm::seq<size_t>(1, Call.Arguments.size()),
                    [&](size_t Position) { return isCount(Position); });
  reallocate(IsCounted ? Call.argument(0) : Value(), Contents::Opaque);
  return {};
}

std::optional<Value> Vector::callAsMap() {
  if (isa<CXXConstructorDecl>(Call.Callee) && Call.Arguments.empty())
    return reallocate(Value(), Contents::Zero);
  if (nameOf(Call.Callee) == "at" ||
      Call.Callee->getOverloadedOperator() == OO_Subscript)
    return anywhere();
  return std::nullopt;
}

/// Where a vector with this allocator keeps its elements.
Space spaceOfAllocator(Engine &Eng, QualType Allocator) {
  const CXXRecordDecl *Class =
      Allocator.isNull() ? nullptr : Allocator->getAsCXXRecordDecl();
  if (libraryOf(Class) == "std" && nameOf(Class) == "allocator")
    return Eng.TU.ReplacesNew ? Space::Unknown : Space::Pageable;
  if (Class && Class->hasDefinition() && Eng.TU.Index.isUserCode(*Class))
    for (const CXXMethodDecl *Method : Class->methods())
      if (const FunctionDecl *Body = Method->getDefinition();
          Body && Body->getBody() && nameOf(Method) == "allocate")
        if (const Analysis::Outcome *Alone =
                Eng.TU.outcomeOf(*Body, /*OnDevice=*/false))
          for (const Effect &Each : Alone->Effects.Effects)
            if (Each.Is == Effect::Returns)
              return Each.In;
  return libraryOf(Class) == "thrust" && nameOf(Class) == "device_allocator"
             ? Space::Device
             : Space::Unknown;
}

} // namespace

std::optional<Value> callDescribedContainer(Engine &Eng,
                                            const Invocation &Call) {
  const CXXRecordDecl *Class = classOf(Call);
  if (!Class || Call.Callee->isStatic() || Eng.frame().OnDevice)
    return std::nullopt;
  std::optional<Space> In = describedContainer(*Class, Eng.TU.Options);
  // The layout that is taken for it must fit, and be hidden from its users.
  if (!In ||
      sizeOf(Eng.AST, Eng.AST.getCanonicalTagType(Class)) < 2 * SizeOffset ||
      llvm::any_of(Class->fields(), [](const FieldDecl *Each) {
        return Each->getAccess() == AS_public;
      }))
    return std::nullopt;
  QualType Element = typeArgument(Class, 0);
  if (Element.isNull())
    for (const CXXMethodDecl *Method : Class->methods())
      if (nameOf(Method) == "data")
        Element = pointee(Method->getReturnType());
  if (Element.isNull() || Element->isVoidType())
    Element = Eng.AST.CharTy;
  return Vector(Eng, Call, Element, *In).callAsDescribed();
}

std::optional<Value> callContainer(Engine &Eng, const Invocation &Call) {
  const CXXRecordDecl *Class = classOf(Call);
  llvm::StringRef Name = nameOf(Class), Method = nameOf(Call.Callee);
  QualType Element = typeArgument(Class, 0);
  if (Element.isNull())
    return std::nullopt;
  if (Name == "basic_string" && (Method == "c_str" || Method == "data") &&
      spaceOfAllocator(Eng, typeArgument(Class, 2)) == Space::Pageable)
    return Vector(Eng, Call, Element, Space::Pageable).storage();
  if ((Name == "map" || Name == "unordered_map") && libraryOf(Class) == "std" &&
      typeArgument(Class, 1)->isPointerType())
    return Vector(Eng, Call, typeArgument(Class, 1), Space::Pageable)
        .callAsMap();
  if (Name == "array") {
    if (Method == "data" || Method == "begin" || Method == "front")
      return wrap(Eng, Call, displaced(Call.Object.Is, 0));
    if (Method == "at" || Call.Callee->getOverloadedOperator() == OO_Subscript)
      return Eng.Math.advance(Call.Object.Is, Call.argument(0),
                              sizeOf(Eng.AST, Element));
    return std::nullopt;
  }
  if (!isVector(Class) || (Name == "vector" && Element->isBooleanType()) ||
      Eng.frame().OnDevice)
    return std::nullopt;
  Space In = spaceOfAllocator(Eng, typeArgument(Class, 1));
  if (In == Space::Unknown)
    return std::nullopt;
  // Thrust's containers wait for the device as they are filled and read.
  if (libraryOf(Class) == "thrust" && In != Space::Pageable &&
      !isOneOf(Method, "size data begin end"))
    Eng.Heap.Now.Queued.waitForAll();
  return Vector(Eng, Call, Element, In).call();
}

} // namespace cuda_tidy
