#include "checks/syntax/Scope.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

bool isDeclaredBefore(const ParsedUnit &Code, const Decl &Entity,
                      const Stmt &At) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  return llvm::any_of(Entity.redecls(), [&](const Decl *Each) {
    return Each->getLocation().isInvalid() ||
           Sources.isBeforeInTranslationUnit(Each->getLocation(),
                                             At.getBeginLoc());
  });
}

/// Each search stops at the first scope that declares the name, and says
/// whether there was one.
class Lookup {
public:
  Lookup(const ParsedUnit &Code, StringRef Name, const Stmt &At)
      : Code(Code), Name(&Code.AST.Idents.get(Name)), At(At) {}

  bool from(const Stmt &Start) {
    const FunctionDecl *Function = Code.Index.function(&Start);
    if (!Function)
      return inContexts(Code.AST.getTranslationUnitDecl());
    if (inBlocks(Start) || inParameters(*Function))
      return true;
    if (const LambdaExpr *Lambda = lambdaOf(*Function))
      return inCaptures(*Lambda) || from(*Lambda);
    return inContexts(Function->getParent());
  }

  SmallVector<const NamedDecl *, 2> Found;

private:
  bool consider(const Decl *Candidate) {
    const auto *Named = dyn_cast_or_null<NamedDecl>(Candidate);
    if (!Named || Named->getDeclName() != Name)
      return false;
    Named = Named->getUnderlyingDecl();
    if (llvm::none_of(Found, [&](const NamedDecl *Known) {
          return declaresSameEntity(Known, Named);
        }))
      Found.push_back(Named);
    return true;
  }

  template <class Range> bool considerAll(const Range &Candidates) {
    bool Any = false;
    for (const auto *Candidate : Candidates)
      Any |= consider(Candidate);
    return Any;
  }

  bool inStatement(const Stmt *Earlier) {
    while (isa_and_nonnull<SwitchCase, LabelStmt>(Earlier))
      Earlier = isa<LabelStmt>(Earlier)
                    ? cast<LabelStmt>(Earlier)->getSubStmt()
                    : cast<SwitchCase>(Earlier)->getSubStmt();
    const auto *Declaration = dyn_cast_or_null<DeclStmt>(Earlier);
    return Declaration && llvm::any_of(Declaration->decls(), [&](Decl *Each) {
             if (!isDeclaredBefore(Code, *Each, At))
               return false;
             if (const auto *Parts = dyn_cast<DecompositionDecl>(Each))
               return considerAll(Parts->bindings());
             if (const auto *Using = dyn_cast<BaseUsingDecl>(Each))
               return considerAll(Using->shadows());
             if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(Each))
               inNamespace(*Directive->getNominatedNamespace());
             return consider(Each);
           });
  }

  bool inBlocks(const Stmt &Start) {
    for (const Stmt *Node = &Start, *Parent = nullptr;
         (Parent = Code.Index.parent(Node)); Node = Parent) {
      if (const auto *Catch = dyn_cast<CXXCatchStmt>(Parent))
        if (consider(Catch->getExceptionDecl()))
          return true;
      // The branches of an `if` are scopes of their own.
      const auto *If = dyn_cast<IfStmt>(Parent);
      for (const Stmt *Earlier : Parent->children()) {
        if ((!If || Earlier != If->getThen() || Earlier == Node) &&
            inStatement(Earlier))
          return true;
        if (Earlier == Node)
          break;
      }
    }
    return false;
  }

  bool inParameters(const FunctionDecl &Function) {
    if (considerAll(Function.parameters()))
      return true;
    const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
    if (!Pattern)
      Pattern = &Function;
    for (unsigned I = 0; I < Pattern->getNumTemplateParameterLists(); ++I)
      if (considerAll(*Pattern->getTemplateParameterList(I)))
        return true;
    for (const DeclContext *Scope = Pattern; !Scope->isFileContext();
         Scope = Scope->getLexicalParent())
      if (const auto *List = cast<Decl>(Scope)->getDescribedTemplateParams())
        if (considerAll(*List))
          return true;
    return false;
  }

  bool inCaptures(const LambdaExpr &Lambda) {
    return llvm::any_of(Lambda.captures(), [&](const LambdaCapture &Capture) {
      return Lambda.isInitCapture(&Capture) &&
             consider(Capture.getCapturedVar());
    });
  }

  bool inClass(const CXXRecordDecl *Class) {
    if (!Class || !Class->hasDefinition())
      return false;
    if (considerAll(Class->lookup(Name)))
      return true;
    bool Any = false;
    for (const CXXBaseSpecifier &Base : Class->bases())
      Any |= inClass(Base.getType()->getAsCXXRecordDecl());
    return Any;
  }

  /// What a using-directive brings in ends no search, so that a name counts as
  /// ambiguous wherever it may be.
  bool inNamespace(const DeclContext &Scope) {
    if (!Visited.insert(Scope.getPrimaryContext()).second)
      return false;
    bool Any = false;
    for (const NamedDecl *Candidate : Scope.lookup(Name))
      Any |= isDeclaredBefore(Code, *Candidate, At) && consider(Candidate);
    for (const UsingDirectiveDecl *Directive : Scope.using_directives())
      if (isDeclaredBefore(Code, *Directive, At))
        inNamespace(*Directive->getNominatedNamespace());
    return Any;
  }

  bool inContexts(const DeclContext *Scope) {
    for (; Scope; Scope = Scope->getParent())
      if (Scope->isFileContext() ? inNamespace(*Scope)
                                 : inClass(dyn_cast<CXXRecordDecl>(Scope)))
        return true;
    return false;
  }

  const ParsedUnit &Code;
  DeclarationName Name;
  const Stmt &At;
  llvm::SmallPtrSet<const DeclContext *, 8> Visited;
};

bool declares(const NamedDecl *Found, const NamedDecl &Entity) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Found))
    if (Class->isInjectedClassName())
      Found = cast<CXXRecordDecl>(Class->getParent());
  // typedef struct Node Node;
  auto Aliases = [](const NamedDecl *One, const NamedDecl *Other) {
    const auto *Alias = dyn_cast<TypedefNameDecl>(One);
    return Alias && declaresSameEntity(
                        Alias->getUnderlyingType()->getAsTagDecl(), Other);
  };
  if (Aliases(Found, &Entity) || Aliases(&Entity, Found))
    return true;
  const auto *Function = dyn_cast<FunctionDecl>(&Entity);
  return declaresSameEntity(Found, &Entity) ||
         (Function &&
          declaresSameEntity(Found, Function->getPrimaryTemplate()));
}

bool resolvesTo(const ParsedUnit &Code, const NamedDecl &Entity,
                const Stmt &At) {
  auto Found = lookupAt(Code, Entity.getName(), At);
  auto IsIt = [&](const NamedDecl *Each) { return declares(Each, Entity); };
  return isa<FunctionDecl>(Entity)
             ? llvm::any_of(Found, IsIt)
             : !Found.empty() && llvm::all_of(Found, IsIt);
}

} // namespace

SmallVector<const NamedDecl *, 2> lookupAt(const ParsedUnit &Code,
                                           StringRef Name, const Stmt &At) {
  Lookup Search(Code, Name, At);
  Search.from(At);
  return Search.Found;
}

std::optional<std::string> nameAt(const ParsedUnit &Code,
                                  const NamedDecl &Entity, const Stmt &At) {
  if (!Entity.getIdentifier())
    return std::nullopt;
  std::string Name = Entity.getName().str();
  if (resolvesTo(Code, Entity, At))
    return Name;
  if (!isDeclaredBefore(Code, Entity, At) || isa<FieldDecl>(Entity) ||
      Entity.getAccess() == AS_private || Entity.getAccess() == AS_protected)
    return std::nullopt;
  for (const DeclContext *Scope = Entity.getDeclContext();
       !Scope->isTranslationUnit(); Scope = Scope->getParent()) {
    if (Scope->isFunctionOrMethod() ||
        isa<ClassTemplateSpecializationDecl>(Scope))
      return std::nullopt;
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (!Named || !Named->getIdentifier() || Scope->isInlineNamespace())
      continue;
    Name.insert(0, Named->getName().str() + "::");
    if (resolvesTo(Code, *Named, At))
      return Name;
  }
  return "::" + Name;
}

bool meansSameAt(const ParsedUnit &Code, const Expr &Moved, const Stmt &At) {
  return !anyNode(&Moved, [&](const Stmt &Node) {
    if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      return Member->isImplicitAccess() &&
             Member->getMemberDecl()->getIdentifier() &&
             !resolvesTo(Code, *Member->getMemberDecl(), At);
    if (isa<CXXThisExpr>(Node))
      return Code.Index.function(&Node) != Code.Index.function(&At);
    const auto *Name = dyn_cast<DeclRefExpr>(&Node);
    if (!Name || !Name->getDecl()->getIdentifier())
      return false;
    return Name->hasQualifier() ? !nameAt(Code, *Name->getDecl(), At)
                                : !resolvesTo(Code, *Name->getDecl(), At);
  });
}

} // namespace cuda_tidy
