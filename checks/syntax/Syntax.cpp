#include "checks/syntax/Syntax.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {
namespace {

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
  Linked.reset();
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
        llvm::none_of(llvm::make_first_range(links().Places), NeedsOtherFile);
  return *IsWholeProgram;
}

void Syntax::Links::add(const Stmt *Top, const FunctionDecl *Function) {
  // A work list, because long operator chains would overflow the stack.
  llvm::SmallVector<std::pair<const Stmt *, const Stmt *>> Work{{Top, nullptr}};
  while (!Work.empty()) {
    auto [Node, Parent] = Work.pop_back_val();
    if (!Node || !Places.try_emplace(Node, Place{Parent, Function}).second)
      continue;
    if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
      Uses[Name->getDecl()->getCanonicalDecl()].push_back(Name);
    else if (const auto *Member = dyn_cast<MemberExpr>(Node))
      Uses[Member->getMemberDecl()->getCanonicalDecl()].push_back(Member);
    const auto *Lambda = dyn_cast<LambdaExpr>(Node);
    size_t First = Work.size();
    for (const Stmt *Child : Node->children())
      if (!Lambda || Child != Lambda->getBody())
        Work.emplace_back(Child, Node);
    std::reverse(Work.begin() + First, Work.end());
  }
}

const Syntax::Links &Syntax::links() const {
  if (Linked)
    return *Linked;
  Links &All = Linked.emplace();
  for (const FunctionDecl *Function :
       llvm::concat<const FunctionDecl *const>(Functions, Templates)) {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        All.add(Member->getInit(), Function);
    All.add(Function->getBody(), Function);
  }
  for (const VarDecl *Global : Globals)
    All.add(Global->getInit(), nullptr);
  return All;
}

const Stmt *Syntax::parent(const Stmt *Child) const {
  return links().Places.lookup(Child).Parent;
}

const FunctionDecl *Syntax::function(const Stmt *Inside) const {
  return links().Places.lookup(Inside).Function;
}

llvm::ArrayRef<const Expr *> Syntax::uses(const Decl *Entity) const {
  auto Found = links().Uses.find(Entity->getCanonicalDecl());
  if (Found == links().Uses.end())
    return {};
  return Found->second;
}

} // namespace cuda_tidy
