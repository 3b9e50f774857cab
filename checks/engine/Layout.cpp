#include "checks/engine/Layout.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cuda_tidy {

std::optional<IntType> intTypeOf(const ASTContext &AST, QualType Type) {
  if (Type.isNull() || !Type->isIntegralOrEnumerationType() ||
      (!Type->isBuiltinType() && !sizeOf(AST, Type)))
    return std::nullopt;
  unsigned Bits = AST.getIntWidth(Type);
  if (Bits > Int64.Bits)
    return std::nullopt;
  return IntType{static_cast<uint8_t>(Bits),
                 Type->isSignedIntegerOrEnumerationType()};
}

Value memberOf(const Value &Whole, const FieldDecl &Member) {
  // A bit-field has no bytes of its own, but the host still cannot reach it.
  if (Member.isBitField() && Whole.space() == Space::Device) {
    Value Somewhere = Whole;
    Somewhere.IsExact = false;
    return Somewhere;
  }
  if (Member.isBitField() || !hasLayout(Member.getParent()))
    return {};
  const ASTContext &AST = Member.getASTContext();
  Value Part = displaced(
      Whole, AST.getFieldOffset(&Member) / AST.getCharWidth(), &Member);
  // The member's name still says what an unknown object holds there.
  if (Part.Is == Value::Unknown)
    Part.Names = &Member;
  return Part;
}

Value memberOf(const Value &Whole, QualType Type, llvm::StringRef Name) {
  if (const RecordDecl *Record = Type->getAsRecordDecl(); hasLayout(Record))
    for (const FieldDecl *Member : Record->fields())
      if (nameOf(Member) == Name)
        return memberOf(Whole, *Member);
  return {};
}

std::optional<int64_t> baseOffset(const CXXRecordDecl *Derived,
                                  const CXXRecordDecl *Base) {
  if (!hasLayout(Derived) || !hasLayout(Base))
    return std::nullopt;
  for (const CXXBaseSpecifier &Each : Derived->bases())
    if (!Each.isVirtual() &&
        declaresSameEntity(Each.getType()->getAsCXXRecordDecl(), Base))
      return Derived->getASTContext()
          .getASTRecordLayout(Derived)
          .getBaseClassOffset(Base)
          .getQuantity();
  return std::nullopt;
}

Value baseOf(const Value &Whole, const CXXRecordDecl *Derived,
             const CXXRecordDecl *Base) {
  std::optional<int64_t> Offset = baseOffset(Derived, Base);
  return Offset ? displaced(Whole, *Offset) : Value();
}

} // namespace cuda_tidy
