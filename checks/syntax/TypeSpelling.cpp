// How a type can be written at a place.
#include "checks/syntax/Nodes.h"
#include "checks/syntax/Scope.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/QualTypeNames.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isInstantiated(const FunctionDecl *Function) {
  return Function && (Function->isTemplateInstantiation() ||
                      isInstantiated(outerFunction(*Function)));
}

std::optional<std::string> parameterName(const ParsedUnit &Code,
                                         const SubstTemplateTypeParmType &Type,
                                         const Stmt &At) {
  const TemplateTypeParmDecl *Parameter = Type.getReplacedParameter();
  if (Type.getPackIndex() || !Parameter->getIdentifier())
    return std::nullopt;
  auto Found = lookupAt(Code, Parameter->getName(), At);
  const auto *Visible =
      Found.empty() ? nullptr : dyn_cast<TemplateTypeParmDecl>(Found.front());
  if (!Visible || Visible->getIndex() != Parameter->getIndex())
    return std::nullopt;
  for (const DeclContext *Scope = Code.Index.function(&At); Scope;
       Scope = Scope->getParent()) {
    const auto *Function = dyn_cast<FunctionDecl>(Scope);
    if (declaresSameEntity(cast<Decl>(Scope), Type.getAssociatedDecl()) ||
        (Function && declaresSameEntity(Function->getPrimaryTemplate(),
                                        Type.getAssociatedDecl())))
      return Parameter->getName().str();
  }
  return std::nullopt;
}

} // namespace

std::optional<std::string> spellType(const ParsedUnit &Code, QualType Type,
                                     const Stmt &At) {
  const PrintingPolicy &Policy = Code.AST.getPrintingPolicy();
  bool InTemplate = isInstantiated(Code.Index.function(&At));
  const clang::Type *Bare = Type.getTypePtr();
  if (Type.isLocalConstQualified() || Type.isLocalVolatileQualified()) {
    auto Rest = spellType(Code, QualType(Bare, 0), At);
    std::string Words = Qualifiers::fromCVRMask(Type.getLocalCVRQualifiers() &
                                                ~Qualifiers::Restrict)
                            .getAsString();
    if (!Rest)
      return std::nullopt;
    return isa<PointerType>(Bare) ? *Rest + Words : Words + " " + *Rest;
  }
  if (isa<BuiltinType>(Bare))
    return QualType(Bare, 0).getAsString(Policy);
  if (const auto *Pointer = dyn_cast<PointerType>(Bare)) {
    auto Pointee = spellType(Code, Pointer->getPointeeType(), At);
    if (!Pointee)
      return std::nullopt;
    return *Pointee + (Pointee->back() == '*' ? "*" : " *");
  }
  if (const auto *Parameter = dyn_cast<SubstTemplateTypeParmType>(Bare))
    if (InTemplate)
      return parameterName(Code, *Parameter, At);
  if (const auto *Alias = dyn_cast<TypedefType>(Bare))
    if (Code.Index.isUserCode(*Alias->getDecl()) ||
        !Alias->getDecl()->getName().starts_with("_"))
      if (auto Name = nameAt(Code, *Alias->getDecl(), At))
        return Name;
  if (const auto *Tag = dyn_cast<TagType>(Bare)) {
    if (!isa<ClassTemplateSpecializationDecl>(Tag->getDecl()))
      return nameAt(Code, *Tag->getDecl(), At);
    if (!InTemplate && Tag->getDecl()->isExternallyVisible())
      return TypeName::getFullyQualifiedName(QualType(Bare, 0), Code.AST,
                                             Policy);
  }
  // In a template, other sugar may stand for another type in each instance.
  QualType Plainer = Bare->getLocallyUnqualifiedSingleStepDesugaredType();
  if (Plainer.getTypePtr() == Bare || (InTemplate && !isa<UsingType>(Bare)))
    return std::nullopt;
  return spellType(Code, Plainer, At);
}

} // namespace cuda_tidy
