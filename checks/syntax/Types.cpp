#include "checks/syntax/Types.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cuda_tidy {

bool hasLayout(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  return Record && !Record->isInvalidDecl() && Record->isCompleteDefinition() &&
         !Record->isDependentType();
}

int64_t sizeOf(const ASTContext &AST, QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors())
    return 0;
  if (Type->isReferenceType())
    Type = AST.VoidPtrTy;
  if (Type->isPointerType() || (Type->isBuiltinType() && Type->isScalarType()))
    return static_cast<int64_t>(AST.getTypeSize(Type) / CHAR_BIT);
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  if (Type->isIncompleteType() || Type->isFunctionType() ||
      Type->isPlaceholderType() || Type->isUndeducedType() ||
      !Type->isConstantSizeType() || (Record && !hasLayout(Record)))
    return 0;
  return AST.getTypeSizeInChars(Type).getQuantity();
}

QualType pointee(QualType Type) {
  if (Type.isNull())
    return Type;
  Type = Type.getNonReferenceType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Type->isPointerType() ? Type->getPointeeType() : QualType();
}

bool anyPart(QualType Whole, llvm::function_ref<bool(QualType)> Matches) {
  if (Matches(Whole))
    return true;
  if (const ArrayType *Array = Whole->getAsArrayTypeUnsafe())
    return anyPart(Array->getElementType(), Matches);
  if (const auto *Complex = Whole->getAs<ComplexType>())
    return Matches(Complex->getElementType());
  const CXXRecordDecl *Record = Whole->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition() || Record->isInvalidDecl())
    return false;
  auto Within = [&](QualType Part) { return anyPart(Part, Matches); };
  return llvm::any_of(Record->bases(),
                      [&](auto &Base) { return Within(Base.getType()); }) ||
         llvm::any_of(Record->fields(),
                      [&](auto *Field) { return Within(Field->getType()); });
}

bool isContainer(QualType Type) {
  const CXXRecordDecl *Record =
      Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Record && Record->isInStdNamespace() && Record->getIdentifier() &&
         llvm::is_contained({"vector", "basic_string", "valarray"},
                            Record->getName());
}

bool hasPointers(QualType Type) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class)
    return Element->isPointerType() || Element->isReferenceType();
  return llvm::any_of(Class->fields(),
                      [](const FieldDecl *Field) {
                        return hasPointers(Field->getType());
                      }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return hasPointers(Base.getType());
         });
}

} // namespace cuda_tidy
