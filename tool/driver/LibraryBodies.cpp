#include "tool/driver/LibraryBodies.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Finds the user's classes that the template arguments of a declaration name.
class UserClasses {
public:
  explicit UserClasses(const FunctionDecl &Function)
      : Sources(Function.getASTContext().getSourceManager()) {
    add(Function);
  }

  llvm::SmallVector<CXXRecordDecl *, 2> Found;
  /// An argument is one of the user's templates or functions.
  bool HasOtherCode = false;

private:
  bool isUsers(const Decl &D) const {
    return D.getLocation().isValid() &&
           !Sources.isInSystemHeader(D.getLocation());
  }

  void add(const DeclContext &Inner) {
    for (const DeclContext *Scope = &Inner;
         !Scope->isFileContext() && Seen.insert(Scope).second;
         Scope = Scope->getParent())
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
        add(Class->getTemplateArgs().asArray());
      else if (const auto *Function = dyn_cast<FunctionDecl>(Scope);
               Function && Function->getTemplateSpecializationArgs())
        add(Function->getTemplateSpecializationArgs()->asArray());
  }

  void add(ArrayRef<TemplateArgument> Arguments) {
    for (const TemplateArgument &Each : Arguments)
      if (Each.getKind() == TemplateArgument::Type)
        add(Each.getAsType());
      else if (Each.getKind() == TemplateArgument::Pack)
        add(Each.pack_elements());
      else if (Each.getKind() == TemplateArgument::Declaration)
        HasOtherCode |= isUsers(*Each.getAsDecl());
      else if (Each.getKind() == TemplateArgument::Template)
        if (const Decl *Named = Each.getAsTemplate().getAsTemplateDecl())
          HasOtherCode |= isUsers(*Named);
  }

  void add(QualType Type) {
    if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull()) {
      add(Pointee);
    } else if (const ArrayType *Array = Type->getAsArrayTypeUnsafe()) {
      add(Array->getElementType());
    } else if (const auto *Function = Type->getAs<FunctionProtoType>()) {
      add(Function->getReturnType());
      for (QualType Parameter : Function->param_types())
        add(Parameter);
    } else if (CXXRecordDecl *Class = Type->getAsCXXRecordDecl()) {
      if (isUsers(*Class) && !Seen.contains(Class))
        Found.push_back(Class);
      add(*Class);
    }
  }

  const SourceManager &Sources;
  llvm::SmallPtrSet<const DeclContext *, 16> Seen;
};

/// The engine has models of these, and they only copy and call what they get.
bool isAlgorithmLibrary(const FunctionDecl &Function) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = &Function; Scope; Scope = Scope->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Space;
  return Outermost &&
         llvm::is_contained({"thrust", "cub"}, Outermost->getName());
}

/// Adds the call operator that is yet to be instantiated. Fails if only the
/// library's body can tell which one is called, or with which types.
bool findCallOperator(CXXRecordDecl &Class,
                      llvm::SmallVectorImpl<FunctionDecl *> &Operators) {
  if (!Class.hasDefinition())
    return true;
  // Whether an owner may be copied is for the compiler to say.
  if (Class.hasNonTrivialDestructor() && !Class.isLambda())
    return false;
  auto Overloads = Class.getDefinition()->lookup(
      Class.getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  for (NamedDecl *Each : Overloads) {
    auto *Operator = dyn_cast<FunctionDecl>(Each);
    if (Operator &&
        (Operator->isDefined() || !Operator->isImplicitlyInstantiable()))
      continue;
    if (!Operator || !Overloads.isSingleResult())
      return false;
    Operators.push_back(Operator);
  }
  return !Overloads.empty() ||
         llvm::all_of(Class.bases(), [&](const CXXBaseSpecifier &Base) {
           CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl();
           return !Parent || findCallOperator(*Parent, Operators);
         });
}

} // namespace

bool isUnreadLibraryBody(const Decl &Declaration) {
  // A template may call the user's code. Whether a variable may live on the
  // device depends on the bodies of its constructor and destructor.
  const FunctionDecl *Function = Declaration.getAsFunction();
  return Function && !Function->isTemplated() &&
         !isa<CXXConstructorDecl, CXXDestructorDecl>(Function) &&
         Function->getASTContext().getSourceManager().isInSystemHeader(
             Function->getLocation());
}

void spareLibraryBody(FunctionDecl &Function, Sema &S) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Pattern || !Pattern->isThisDeclarationADefinition() ||
      Pattern->isDefaulted() || Function.isDefined() ||
      !S.getSourceManager().isInSystemHeader(Pattern->getLocation()) ||
      Function.getReturnType()->isUndeducedType())
    return;
  UserClasses Named(Function);
  llvm::SmallVector<FunctionDecl *> Operators;
  if (Named.HasOtherCode ||
      (!Named.Found.empty() && !isAlgorithmLibrary(Function)) ||
      !llvm::all_of(Named.Found, [&](CXXRecordDecl *Class) {
        return findCallOperator(*Class, Operators);
      }))
    return;
  Function.setHasSkippedBody();
  for (FunctionDecl *Operator : Operators)
    S.PendingInstantiations.emplace_back(Operator,
                                         Function.getPointOfInstantiation());
}

} // namespace cuda_tidy
