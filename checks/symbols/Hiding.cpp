#include "checks/symbols/Hiding.h"

using namespace clang;

namespace cuda_tidy {

/// Whether a local or parameter of the function is in scope at Inner.
static bool enclosesName(const Unit &Code, const FunctionDecl &Function,
                         const ValueDecl &Inner) {
  auto IsNamesake = [&](const Decl *Each) {
    const auto *Other = dyn_cast<VarDecl>(Each);
    return Other && Other != &Inner &&
           Other->getDeclName() == Inner.getDeclName();
  };
  const SourceManager &Sources = Code.AST.getSourceManager();
  return llvm::any_of(Function.parameters(), IsNamesake) ||
         anyNode(Function.getBody(), [&](const Stmt &Node) {
           const auto *Declared = dyn_cast<DeclStmt>(&Node);
           const Stmt *Scope =
               Declared && llvm::any_of(Declared->decls(), IsNamesake)
                   ? Code.Index.parent(Declared)
                   : nullptr;
           return Scope && Sources.isPointWithin(Inner.getLocation(),
                                                 Declared->getEndLoc(),
                                                 Scope->getEndLoc());
         });
}

static bool hasMember(const CXXRecordDecl &Class, const ValueDecl &Inner) {
  return Inner.getDeclContext() != &Class && Class.hasDefinition() &&
         Class.hasMemberName(Inner.getDeclName());
}

/// What the name finds in the namespace, or in one that it uses, before Inner.
static const NamedDecl *declaredBefore(const Unit &Code,
                                       const DeclContext &Scope,
                                       const ValueDecl &Inner) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::SmallSetVector<const DeclContext *, 4> Visible;
  Visible.insert(Scope.getPrimaryContext());
  for (size_t I = 0; I < Visible.size(); ++I) {
    for (const NamedDecl *Found : Visible[I]->lookup(Inner.getDeclName()))
      if (SourceLocation Where = Found->getCanonicalDecl()->getLocation();
          Where.isValid() &&
          Sources.isBeforeInTranslationUnit(Where, Inner.getLocation()))
        return Found->getUnderlyingDecl();
    for (const UsingDirectiveDecl *Using : Visible[I]->using_directives())
      Visible.insert(Using->getNominatedNamespace()->getPrimaryContext());
  }
  return nullptr;
}

const VarDecl *hiddenBy(const Unit &Code, const ValueDecl &Inner) {
  if (!Inner.getIdentifier() || Inner.getLocation().isInvalid())
    return nullptr;
  const DeclContext *Scope = Inner.getDeclContext();
  if (Scope->getRedeclContext()->isFileContext())
    Scope = Scope->getRedeclContext()->getParent();
  for (; Scope; Scope = Scope->getParent()) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope)) {
      if (enclosesName(Code, *Function, Inner))
        return nullptr;
    } else if (const auto *Class = dyn_cast<CXXRecordDecl>(Scope)) {
      if (hasMember(*Class, Inner))
        return nullptr;
    } else if (const NamedDecl *Found =
                   Scope->isFileContext() ? declaredBefore(Code, *Scope, Inner)
                                          : nullptr) {
      const auto *Variable = dyn_cast<VarDecl>(Found);
      return Variable && Code.Index.isUserCode(*Variable) &&
                     isSymbol(Code, *Variable)
                 ? Variable->getCanonicalDecl()
                 : nullptr;
    }
  }
  return nullptr;
}

std::vector<Hiding> hidings(const Unit &Code) {
  llvm::DenseSet<DeclarationName> Names;
  for (const VarDecl *Global : Code.Index.globals())
    if (isSymbol(Code, *Global))
      Names.insert(Global->getDeclName());
  std::vector<Hiding> Found;
  if (Names.empty())
    return Found;
  for (const FunctionDecl *Function : llvm::concat<const FunctionDecl *const>(
           Code.Index.functions(), Code.Index.templates())) {
    if (!Declarations::isDeclaredForDevice(*Function))
      continue;
    auto Visit = [&](const Decl *Declared) {
      const auto *Inner = dyn_cast<VarDecl>(Declared);
      if (Inner && Names.contains(Inner->getDeclName()) &&
          Inner->getDeclContext() == Function && !Inner->isInvalidDecl())
        if (const VarDecl *Global = hiddenBy(Code, *Inner))
          Found.push_back({*Inner, *Global, *Function});
    };
    llvm::for_each(Function->parameters(), Visit);
    forEachNode(Function->getBody(), [&](const Stmt &Node) {
      if (const auto *Declared = dyn_cast<DeclStmt>(&Node))
        llvm::for_each(Declared->decls(), Visit);
    });
  }
  return Found;
}

std::string describe(const Hiding &Found) {
  return (isa<ParmVarDecl>(Found.Inner) ? "the parameter '" : "the local '") +
         Found.Inner.getNameAsString() + "' hides a device variable";
}

bool isVariable(const Expr &Argument, const VarDecl &Global) {
  const auto *Name = dyn_cast<DeclRefExpr>(
      Argument.IgnoreUnlessSpelledInSource()->IgnoreParens());
  return Name &&
         Name->getDecl()->getCanonicalDecl() == Global.getCanonicalDecl();
}

} // namespace cuda_tidy
