#include "checks/edit/Callbacks.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the type is spelled with one of CUDA's names for a callback.
bool isCallbackType(QualType Type) {
  for (const TypedefType *Alias; (Alias = Type->getAs<TypedefType>());
       Type = Alias->desugar())
    if (llvm::is_contained({"cudaHostFn_t", "cudaStreamCallback_t", "CUhostFn",
                            "CUstreamCallback"},
                           Alias->getDecl()->getName()))
      return true;
  return false;
}

class Callbacks {
public:
  explicit Callbacks(const Unit &Code) {
    for (const FunctionDecl *Function : Code.Index.functions())
      forEachNode(Function->getBody(), [&](const Stmt &Node) { search(Node); });
    for (size_t Next = 0; Next < Found.size(); ++Next)
      if (const FunctionDecl *Function = Found[Next];
          Code.Index.isUserCode(*Function))
        addNamedIn(Function->getBody());
  }

  bool contains(const FunctionDecl &Function) const {
    return Found.contains(Function.getCanonicalDecl());
  }

private:
  void search(const Stmt &Node) {
    if (const auto *Call = dyn_cast<CallExpr>(&Node);
        Call && Call->getDirectCallee() && !isa<CXXOperatorCallExpr>(Call))
      for (auto [Parameter, Argument] :
           llvm::zip(Call->getDirectCallee()->parameters(), Call->arguments()))
        if (isCallbackType(Parameter->getType()))
          addNamedIn(Argument);
    if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
      if (Binary->isAssignmentOp() &&
          isCallbackType(Binary->getLHS()->getType()))
        addNamedIn(Binary->getRHS());
    if (const auto *List = dyn_cast<InitListExpr>(&Node))
      if (const RecordDecl *Record = List->getType()->getAsRecordDecl())
        for (auto [Field, Initial] : llvm::zip(Record->fields(), List->inits()))
          if (isCallbackType(Field->getType()))
            addNamedIn(Initial);
  }

  void addNamedIn(const Stmt *Top) {
    forEachNode(Top, [&](const Stmt &Node) {
      const ValueDecl *Named = entityOf(Node);
      if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
        Named = Lambda->getCallOperator();
      if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
        Named = Construct->getConstructor();
      if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Named))
        Found.insert(Function->getCanonicalDecl());
      // A variable may hold the lambda, or point to the function.
      const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
      const CXXRecordDecl *Class =
          Variable ? Variable->getType()->getAsCXXRecordDecl() : nullptr;
      if (Variable &&
          (Variable->getType()->isFunctionPointerType() ||
           (Class && Class->isLambda())) &&
          Followed.insert(Variable).second)
        addNamedIn(Variable->getInit());
    });
  }

  llvm::SetVector<const FunctionDecl *> Found;
  llvm::SmallPtrSet<const VarDecl *, 4> Followed;
};

} // namespace

bool isHostCallback(const Unit &Code, const FunctionDecl &Function) {
  return Code.Index.derived<Callbacks>(Code).contains(Function);
}

} // namespace cuda_tidy
