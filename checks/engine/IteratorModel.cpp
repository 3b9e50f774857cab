// Iterators and Thrust's wrapped pointers, which begin with the plain pointer.
#include "checks/engine/Models.h"

using namespace clang;

namespace cuda_tidy {

/// The element type of a class that only wraps a pointer; else a null type.
static QualType wrapped(const CXXRecordDecl *Class) {
  llvm::StringRef Name = nameOf(Class);
  QualType First = typeArgument(Class, 0);
  if (First.isNull())
    return {};
  if (libraryOf(Class) == "std")
    return Name == "__normal_iterator" || Name == "__wrap_iter"
               ? First->getPointeeType()
           : Name == "initializer_list" ? First
                                        : QualType();
  return libraryOf(Class) == "thrust" &&
                 llvm::is_contained(
                     {"device_ptr", "pointer", "device_reference", "reference"},
                     Name)
             ? First
             : QualType();
}

std::optional<Value> callIterator(Engine &Eng, const Invocation &Call) {
  Store &Heap = Eng.Heap;
  llvm::StringRef Name = nameOf(Call.Callee);
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  const CXXRecordDecl *Class = classOf(Call);
  bool IsThrust = libraryOf(Call.Callee) == "thrust";
  if (!Class && !Call.Arguments.empty()) {
    QualType Given = Call.typeAt(0).getNonReferenceType();
    bool IsWrapper = !wrapped(Given->getAsCXXRecordDecl()).isNull();
    if (IsThrust &&
        (Name == "raw_pointer_cast" || Name == "device_pointer_cast") &&
        (IsWrapper || Given->isPointerType()))
      return wrap(Eng, Call,
                  IsWrapper ? Heap.loadPointer(Call.argument(0))
                            : scalarAt(Eng, Call, 0));
    if (IsWrapper &&
        (Operator == OO_EqualEqual || Operator == OO_ExclaimEqual) && !IsThrust)
      return Eng.Typed.conjureFor(Call.expr(), Origin::Data);
    return std::nullopt;
  }
  QualType Element = wrapped(Class);
  if (Element.isNull())
    return std::nullopt;
  const Value &Self = Call.Object.Is;
  if (isa<CXXConstructorDecl>(Call.Callee)) {
    if (Call.Arguments.size() != 1 || !Call.typeAt(0)->isPointerType())
      return std::nullopt;
    Heap.storePointer(Self, Call.argument(0));
    return Value();
  }
  Value Pointer = Heap.loadPointer(displaced(Self, 0));
  int64_t Size = sizeOf(Eng.AST, Element);
  bool IsUnary = Call.Arguments.empty();
  if (nameOf(Class).ends_with("reference"))
    return Operator == OO_Amp && IsUnary
               ? std::optional(wrap(Eng, Call, Pointer))
               : std::nullopt;
  if (Name == "get" || Name == "begin" || Operator == OO_Arrow ||
      (Operator == OO_Star && IsUnary))
    return wrap(Eng, Call, Pointer);
  if ((Operator == OO_Plus || Operator == OO_Subscript) && !IsUnary)
    return wrap(Eng, Call,
                Eng.Math.advance(Pointer, scalarAt(Eng, Call, 0), Size));
  if (Operator == OO_PlusPlus) {
    Heap.storePointer(displaced(Self, 0), displaced(Pointer, Size));
    return IsUnary ? Self : wrap(Eng, Call, Pointer);
  }
  return std::nullopt;
}

} // namespace cuda_tidy
