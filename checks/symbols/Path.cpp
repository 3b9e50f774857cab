#include "checks/symbols/Path.h"

using namespace clang;

namespace cuda_tidy {

const VarDecl &Path::variable() const {
  return *cast<VarDecl>(Root->getDecl())->getCanonicalDecl();
}

bool Path::isAtStart() const {
  const ASTContext &AST = variable().getASTContext();
  return llvm::all_of(Steps, [&](const Step &Each) {
    if (Each.Field)
      return AST.getFieldOffset(Each.Field) == 0;
    return !Each.Index || constantValue(AST, *Each.Index) == 0;
  });
}

llvm::SmallVector<const FieldDecl *, 2> Path::fields() const {
  llvm::SmallVector<const FieldDecl *, 2> Fields;
  for (const Step &Each : Steps)
    if (Each.Field)
      Fields.push_back(Each.Field);
  return Fields;
}

static std::optional<Path> displaced(const Expr &Pointer, const Expr &Index) {
  std::optional<Path> Found = pathTo(Pointer);
  if (!Found || !Pointer.getType()->isPointerType())
    return std::nullopt;
  QualType Element = Pointer.getType()->getPointeeType();
  Path::Step *Last = Found->Steps.empty() ? nullptr : &Found->Steps.back();
  if (Last && !Last->Field && !Last->Index &&
      ASTContext::hasSameUnqualifiedType(Last->Type, Element))
    Last->Index = &Index;
  else
    Found->Steps.push_back({nullptr, &Index, true, Element});
  return Found;
}

std::optional<Path> pathOf(const Expr &Lvalue) {
  const Expr *Bare = Lvalue.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(Bare))
    return Cast->getCastKind() == CK_NoOp && Cast->isGLValue()
               ? pathOf(*Cast->getSubExpr())
               : std::nullopt;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (Variable && !Variable->getType()->isReferenceType())
      return Path{Name};
  } else if (const auto *Member = dyn_cast<MemberExpr>(Bare)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field || Field->getType()->isReferenceType() ||
        Field->getParent()->isInvalidDecl() ||
        Field->getParent()->isDependentType())
      return std::nullopt;
    std::optional<Path> Found =
        Member->isArrow() ? pathTo(*Member->getBase())
                          : pathOf(*Member->getBase()->IgnoreImpCasts());
    if (Found)
      Found->Steps.push_back({Field, nullptr, false, Field->getType()});
    return Found;
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare)) {
    return displaced(*Element->getBase(), *Element->getIdx());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(Bare)) {
    if (Unary->getOpcode() == UO_Deref)
      return pathTo(*Unary->getSubExpr());
  }
  return std::nullopt;
}

std::optional<Path> pathTo(const Expr &Pointer) {
  const Expr *Bare = Pointer.IgnoreParenCasts();
  if (Bare->getType()->isArrayType()) {
    std::optional<Path> Found = pathOf(*Bare);
    if (Found)
      Found->Steps.push_back(
          {nullptr, nullptr, false,
           Bare->getType()->getAsArrayTypeUnsafe()->getElementType()});
    return Found;
  }
  if (const Expr *Lvalue = addressed(*Bare))
    return pathOf(*Lvalue);
  const auto *Sum = dyn_cast<BinaryOperator>(Bare);
  if (!Sum || Sum->getOpcode() != BO_Add)
    return std::nullopt;
  return Sum->getLHS()->getType()->isPointerType()
             ? displaced(*Sum->getLHS(), *Sum->getRHS())
             : displaced(*Sum->getRHS(), *Sum->getLHS());
}

std::optional<Path> pathPassed(const Expr &Argument, const VarDecl &Variable) {
  std::optional<Path> Found = pathOf(Argument);
  if (!Found)
    Found = pathTo(Argument);
  return Found && &Found->variable() == &Variable ? Found : std::nullopt;
}

} // namespace cuda_tidy
