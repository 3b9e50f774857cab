#include "checks/syntax/Syntax.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// A lambda is a class too.
bool mayHoldFunctions(const FunctionDecl &Function) {
  return llvm::any_of(Function.decls(), llvm::IsaPred<CXXRecordDecl>) ||
         llvm::any_of(Function.parameters(),
                      std::mem_fn(&ParmVarDecl::hasDefaultArg));
}

class Collector : public DynamicRecursiveASTVisitor {
public:
  explicit Collector(const Syntax &Index) : Index(Index) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  bool TraverseDecl(Decl *Declaration) override {
    if (!Declaration || (!isa<TranslationUnitDecl>(Declaration) &&
                         !Index.isUserCode(*Declaration)))
      return true;
    if (auto *Function = dyn_cast<FunctionDecl>(Declaration);
        Function && !Function->isImplicit() && !Function->isDefaulted() &&
        !mayHoldFunctions(*Function))
      return VisitFunctionDecl(Function);
    return DynamicRecursiveASTVisitor::TraverseDecl(Declaration);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && Function->getBody())
      Definitions.insert(Function);
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    VisitFunctionDecl(Lambda->getCallOperator());
    if (auto *Generic = Lambda->getDependentCallOperator())
      for (FunctionDecl *Instance : Generic->specializations())
        if (VisitFunctionDecl(Instance) && Instance->getBody())
          TraverseStmt(Instance->getBody());
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->isFileVarDecl())
      Globals.push_back(Variable);
    return true;
  }

  llvm::SetVector<const FunctionDecl *> Definitions;
  std::vector<const VarDecl *> Globals;

private:
  const Syntax &Index;
};

bool isDefinedElsewhere(const Decl &Entity) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Entity))
    return Variable->hasExternalStorage() && Variable->isFileVarDecl() &&
           !Variable->hasDefinition() && !Variable->hasAttr<CUDASharedAttr>();
  const auto *Function = dyn_cast<FunctionDecl>(&Entity);
  if (!Function || Function->isImplicit() || Function->getBuiltinID() ||
      Function->isPureVirtual())
    return false;
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  return !(Pattern ? Pattern : Function)->isDefined();
}

} // namespace

void Syntax::update() {
  Functions.clear();
  Templates.clear();
  Places.reset();
  Uses.reset();
  Named.reset();
  IsWholeProgram.reset();
  Derived.clear();
  Collector Found(*this);
  for (Decl *Top : AST.getTraversalScope())
    Found.TraverseDecl(Top);
  for (const FunctionDecl *Function : Found.Definitions)
    (Function->isDependentContext() ? Templates : Functions)
        .push_back(Function);
  Globals = std::move(Found.Globals);
}

bool Syntax::isUserCode(const Decl &Declaration) const {
  SourceLocation Where = Declaration.getLocation();
  return Where.isValid() && !Sources.isInSystemHeader(Where);
}

bool Syntax::isWholeProgram() const {
  auto NeedsOtherFile = [&](const Stmt *Node) {
    const auto *Construct = dyn_cast<CXXConstructExpr>(Node);
    const Decl *Entity =
        Construct ? Construct->getConstructor() : entityOf(*Node);
    return Entity && isUserCode(*Entity->getCanonicalDecl()) &&
           isDefinedElsewhere(*Entity);
  };
  if (!IsWholeProgram)
    IsWholeProgram =
        llvm::any_of(Functions, std::mem_fn(&FunctionDecl::isMain)) &&
        llvm::none_of(llvm::make_first_range(places()), NeedsOtherFile);
  return *IsWholeProgram;
}

void Syntax::walk(llvm::function_ref<bool(const Stmt &, Place)> Visit) const {
  // A work list, because long operator chains would overflow the stack.
  llvm::SmallVector<std::pair<const Stmt *, const Stmt *>, 32> Work;
  auto From = [&](const Stmt *Top, const FunctionDecl *Function) {
    for (Work.emplace_back(Top, nullptr); !Work.empty();) {
      auto [Node, Parent] = Work.pop_back_val();
      if (!Node || !Visit(*Node, {Parent, Function}))
        continue;
      const auto *Lambda = dyn_cast<LambdaExpr>(Node);
      size_t First = Work.size();
      for (const Stmt *Child : Node->children())
        if (!Lambda || Child != Lambda->getBody())
          Work.emplace_back(Child, Node);
      std::reverse(Work.begin() + First, Work.end());
    }
  };
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(Functions, Templates)) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        From(Member->getInit(), Function);
    From(Function->getBody(), Function);
  }
  for (const VarDecl *Global : Globals)
    From(Global->getInit(), nullptr);
}

const Syntax::PlaceMap &Syntax::places() const {
  if (!Places)
    walk([&All = Places.emplace()](const Stmt &Node, Place At) {
      return All.try_emplace(&Node, At).second;
    });
  return *Places;
}

const Syntax::UseMap &Syntax::allUses() const {
  if (Uses)
    return *Uses;
  UseMap &All = Uses.emplace();
  // The instances of a template share some nodes with it.
  llvm::DenseSet<const Stmt *> Seen;
  walk([&](const Stmt &Node, Place) {
    if (const ValueDecl *Entity = entityOf(Node);
        Entity && Seen.insert(&Node).second)
      All[Entity->getCanonicalDecl()].push_back(cast<Expr>(&Node));
    return true;
  });
  return All;
}

bool Syntax::isNamed(const FunctionDecl &Function) const {
  if (!Named)
    walk([&All = Named.emplace()](const Stmt &Node, Place) {
      if (const auto *Each = dyn_cast_if_present<FunctionDecl>(entityOf(Node)))
        All.insert(Each->getCanonicalDecl());
      return true;
    });
  return Named->contains(Function.getCanonicalDecl());
}

const Stmt *Syntax::parent(const Stmt *Child) const {
  return places().lookup(Child).Parent;
}

const FunctionDecl *Syntax::function(const Stmt *Inside) const {
  return places().lookup(Inside).Function;
}

llvm::ArrayRef<const Expr *> Syntax::uses(const Decl *Entity) const {
  auto Found = allUses().find(Entity->getCanonicalDecl());
  if (Found == allUses().end())
    return {};
  return Found->second;
}

} // namespace cuda_tidy
