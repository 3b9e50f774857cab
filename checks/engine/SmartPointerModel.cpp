// std::unique_ptr and std::shared_ptr, which are taken to begin with their
// pointer. Only a unique_ptr is known to release it.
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
  const CXXMethodDecl *Delete =
      only(Deleter->methods(), [](const CXXMethodDecl *Method) {
        return Method->getOverloadedOperator() == OO_Call &&
               Method->getNumParams() == 1 &&
               Method->getParamDecl(0)->getType()->isPointerType();
      });
  if (!Delete || !Deleter->isEmpty())
    return Eng.Heap.Escape.expose(Held);
  Eng.Calls.invoke({Call.At, Delete, {}, {{nullptr, Held}}});
}

/// Takes the pointer that a constructor, an assignment or reset() is given.
Value adopt(Engine &Eng, const Invocation &Call) {
  Store &Heap = Eng.Heap;
  if (Call.Arguments.empty())
    return valueOfForm(Value::Null);
  QualType Given = Call.typeAt(0);
  if (isSmartPointer(Given.getNonReferenceType()->getAsCXXRecordDecl())) {
    Value Shared = Heap.loadPointer(displaced(Call.argument(0), 0));
    if (Given->isRValueReferenceType())
      Heap.storePointer(displaced(Call.argument(0), 0),
                        valueOfForm(Value::Null));
    // With a second argument, it points to a part of what it keeps alive.
    return Call.Arguments.size() == 1 ? Shared : Value();
  }
  Value Pointer = scalarAt(Eng, Call, 0);
  if (!isAddress(Given.getNonReferenceType()) || !Pointer.Target)
    return Pointer.Is == Value::Null ? Pointer : Value();
  bool IsShared = nameOf(classOf(Call)) != "unique_ptr";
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
  return wrap(Eng, Call, pointerTo(Made));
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
  if (isa<CXXConstructorDecl>(Call.Callee)) {
    Heap.storePointer(Self, adopt(Eng, Call));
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
    Heap.storePointer(Self, adopt(Eng, Call));
    // A shared pointer may not be the last one, so its object lives on.
    if (nameOf(classOf(Call)) == "unique_ptr")
      dispose(Eng, Call, Held);
    else
      Heap.forEachHeld(Held, 0, [](const Value &Owned) {
        objectOf(*Owned.Target).IsKept = true;
      });
    return Self;
  }
  return std::nullopt;
}

} // namespace cuda_tidy
