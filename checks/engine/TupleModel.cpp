// std::pair and std::tuple. A tuple's layout is private to the library, so it
// is taken to begin with its pointers; its other elements are not followed.
#include "checks/engine/Models.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy {
namespace {

struct Element {
  Value Address;
  QualType Type;
};

std::optional<Element> elementOf(const Value &Whole, QualType Type,
                                 size_t Position) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  if (libraryOf(Class) != "std")
    return std::nullopt;
  if (nameOf(Class) == "pair") {
    QualType Part = typeArgument(Class, Position);
    if (Part.isNull() || Part->isReferenceType())
      return std::nullopt;
    return Element{memberOf(Whole, Type, Position ? "second" : "first"), Part};
  }
  if (nameOf(Class) != "tuple" ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Pack)
    return std::nullopt;
  llvm::ArrayRef<TemplateArgument> Parts =
      Class->getTemplateArgs()[0].getPackAsArray();
  auto IsPointer = [](const TemplateArgument &Part) {
    return Part.getAsType()->isPointerType();
  };
  if (Position >= Parts.size() || !IsPointer(Parts[Position]))
    return std::nullopt;
  return Element{displaced(Whole, 8 * llvm::count_if(Parts.take_front(Position),
                                                     IsPointer)),
                 Parts[Position].getAsType()};
}

Value build(Engine &Eng, const Invocation &Call) {
  QualType Type = Call.expr()->getType();
  Value Built = classOf(Call) ? Call.Object.Is
                              : Eng.Births.temporary(Type, Contents::Opaque);
  for (size_t Position = 0; Position < Call.Arguments.size(); ++Position) {
    std::optional<Element> Part = elementOf(Built, Type, Position);
    QualType Given = Call.typeAt(Position).getNonReferenceType();
    if (Part && Given.isTriviallyCopyableType(Eng.AST) &&
        !Given->isArrayType() &&
        Eng.AST.hasSameUnqualifiedType(Part->Type, Given))
      Eng.Typed.store(Part->Address, Given, scalarAt(Eng, Call, Position));
    else
      invalidate(Eng, Call.argument(Position), Call.typeAt(Position));
  }
  return Built;
}

} // namespace

std::optional<Value> callTuple(Engine &Eng, const Invocation &Call) {
  llvm::StringRef Name = nameOf(Call.Callee), Class = nameOf(classOf(Call));
  if (Name == "make_pair" || Name == "make_tuple" ||
      (isa<CXXConstructorDecl>(Call.Callee) && Call.Arguments.size() > 1 &&
       (Class == "pair" || Class == "tuple")))
    return build(Eng, Call);
  const TemplateArgumentList *Which =
      Call.Callee->getTemplateSpecializationArgs();
  if (Name != "get" || Call.Arguments.size() != 1 || !Which ||
      Which->get(0).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  QualType Type = Call.typeAt(0).getNonReferenceType();
  if (std::optional<Element> Part = elementOf(
          Call.argument(0), Type, Which->get(0).getAsIntegral().getZExtValue()))
    return Part->Address;
  // Reading a number leaves the pointers beside it as they are.
  if (Call.expr()->getType()->isArithmeticType() &&
      nameOf(Type->getAsRecordDecl()) == "tuple" && Call.argument(0).Target &&
      !Call.argument(0).Target->EscapesAt)
    return Value();
  return std::nullopt;
}

} // namespace cuda_tidy
