#include "checks/symbols/Hiding.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

/// Whether a local or parameter of the function is in scope at Inner.
static bool enclosesName(const Unit &Code, const FunctionDecl &Function,
                         const ValueDecl &Inner) {
  auto Namesake = varDecl(hasName(Inner.getName()), unless(equalsNode(&Inner)));
  auto Local =
      declStmt(declares(Namesake), hasDirectParent(&Code, stmt().bind("scope")))
          .bind("declaration");
  auto IsInScope = [&](const BoundNodes &Each) {
    return Code.AST.getSourceManager().isPointWithin(
        Inner.getLocation(), Each.getNodeAs<Stmt>("declaration")->getEndLoc(),
        Each.getNodeAs<Stmt>("scope")->getEndLoc());
  };
  return !matchAmong(functionDecl(hasAnyParameter(Namesake)), &Function,
                     Code.AST)
              .empty() ||
         llvm::any_of(allMatches(Local, Function.getBody(), Code.AST),
                      IsInScope);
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

namespace {

using NameSet = llvm::DenseSet<DeclarationName>;

AST_MATCHER_P(NamedDecl, hasNameIn, const NameSet *, Names) {
  return Names->contains(Node.getDeclName());
}

AST_MATCHER_P2(VarDecl, hidesDeviceVariable, const Unit *, Code,
               DeclarationMatcher, Inner) {
  const VarDecl *Global =
      Node.isInvalidDecl() ? nullptr : hiddenBy(*Code, Node);
  return Global && Inner.matches(*Global, Finder, Builder);
}

} // namespace

static std::vector<Hiding> findHidings(const Unit &Code) {
  // The names spare most variables a look-up.
  NameSet Names;
  auto DeviceVariable = varDecl(isDeviceVariable(&Code)).bind("global");
  for (const BoundNodes &Each :
       matchAmong(DeviceVariable, Code.Index.globals(), Code.AST))
    Names.insert(Each.getNodeAs<VarDecl>("global")->getDeclName());
  std::vector<Hiding> Found;
  if (Names.empty())
    return Found;

  auto Hides = varDecl(hasNameIn(&Names),
                       hidesDeviceVariable(&Code, decl().bind("global")))
                   .bind("inner");
  auto DeviceCode =
      functionDecl(isDeviceCode(), eachVariable(Hides)).bind("function");
  for (auto Functions : {Code.Index.functions(), Code.Index.templates()})
    for (const BoundNodes &Each : matchAmong(DeviceCode, Functions, Code.AST))
      Found.push_back({*Each.getNodeAs<VarDecl>("inner"),
                       *Each.getNodeAs<VarDecl>("global"),
                       *Each.getNodeAs<FunctionDecl>("function")});
  return Found;
}

std::vector<Hiding> hidings(const Unit &Code) {
  struct Hidings {
    explicit Hidings(const Unit &Code) : All(findHidings(Code)) {}
    std::vector<Hiding> All;
  };
  return Code.Index.derived<Hidings>(Code).All;
}

std::string describe(const Hiding &Found) {
  return (isa<ParmVarDecl>(Found.Inner) ? "the parameter '" : "the local '") +
         Found.Inner.getNameAsString() + "' hides a device variable";
}

bool isVariable(const Expr &Argument, const VarDecl &Global) {
  return isMatch(declRefExpr(to(isEntity(&Global))),
                 Argument.IgnoreUnlessSpelledInSource()->IgnoreParens(),
                 Global.getASTContext());
}

} // namespace cuda_tidy
