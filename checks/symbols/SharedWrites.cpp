#include "checks/symbols/SharedWrites.h"
#include "checks/syntax/ApiCalls.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the value may come from the built-in variable, such as threadIdx.
bool dependsOn(const Unit &Code, const Stmt *Value, StringRef Coordinate,
               llvm::SmallPtrSetImpl<const Decl *> &Seen) {
  return anyNode(Value, [&](const Stmt &Node) {
    if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Node))
      return dependsOn(Code, Opaque->getSourceExpr(), Coordinate, Seen);
    const ValueDecl *Named = entityOf(Node);
    if (!Named || !Seen.insert(Named).second)
      return false;
    if (Named->getIdentifier() && Named->getName() == Coordinate)
      return true;
    if (const auto *Function = dyn_cast<FunctionDecl>(Named))
      return Code.Index.isUserCode(*Function) &&
             dependsOn(Code, Function->getBody(), Coordinate, Seen);
    const auto *Local = dyn_cast<VarDecl>(Named);
    if (!Local || !Local->isLocalVarDeclOrParm())
      return false;
    // Only a kernel is given the same arguments in every thread.
    if (isa<ParmVarDecl>(Local) &&
        !cast<Decl>(Local->getDeclContext())->hasAttr<CUDAGlobalAttr>())
      return llvm::any_of(Code.Index.uses(cast<Decl>(Local->getDeclContext())),
                          [&](const Expr *Callee) {
                            return dependsOn(Code, writtenParent(Code, *Callee),
                                             Coordinate, Seen);
                          });
    return dependsOn(Code, Local->getInit(), Coordinate, Seen) ||
           llvm::any_of(Code.Index.uses(Local), [&](const Expr *Use) {
             const auto *Change =
                 dyn_cast_or_null<BinaryOperator>(Code.Index.parent(Use));
             return Change && Change->isAssignmentOp() &&
                    dependsOn(Code, Change->getRHS(), Coordinate, Seen);
           });
  });
}

/// The threads that run a function.
class Crowd {
public:
  Crowd(const Unit &Code, const FunctionDecl &Function) : Code(Code) {
    bool IsLaunched = false;
    auto IsMany = [](const Geometry::Triple &Sizes) {
      return llvm::any_of(Sizes,
                          [](const Term *Size) { return Size->Known != 1; });
    };
    for (const Run &Each : Code.Log.Runs)
      for (const Launch &Started : Each.Launches)
        if (Started.Kernel && Started.Threads &&
            (Function.hasAttr<CUDAGlobalAttr>()
                 ? Started.Kernel->getLocation() == Function.getLocation() ||
                       declaresSameEntity(Started.Kernel, &Function)
                 : Each.Followed.contains(&Function))) {
          IsLaunched = true;
          HasThreads |= IsMany(Started.Threads->BlockDim);
          HasBlocks |= IsMany(Started.Threads->GridDim);
        }
    // Code that never asks which thread it is was written for one.
    if (!IsLaunched) {
      HasThreads = uses(Function.getBody(), "threadIdx");
      HasBlocks = uses(Function.getBody(), "blockIdx");
    }
  }

  /// Whether the value can differ between the threads.
  bool disagreesOn(const Stmt *Value) const {
    return (HasThreads && uses(Value, "threadIdx")) ||
           (HasBlocks && uses(Value, "blockIdx"));
  }

  /// Whether the launch, or tests for equality, leave the code to one thread.
  bool sendsOneTo(const Stmt &Inside) const {
    bool ManyThreads = HasThreads, ManyBlocks = HasBlocks;
    for (const Stmt *Node = &Inside, *Parent = nullptr;
         (Parent = Code.Index.parent(Node)); Node = Parent)
      if (const auto *If = dyn_cast<IfStmt>(Parent);
          If && If->getThen() == Node)
        narrow(*If->getCond(), ManyThreads, ManyBlocks);
    return !ManyThreads && !ManyBlocks;
  }

private:
  bool uses(const Stmt *Value, StringRef Coordinate) const {
    llvm::SmallPtrSet<const Decl *, 16> Seen;
    return dependsOn(Code, Value, Coordinate, Seen);
  }

  void narrow(const Expr &Condition, bool &ManyThreads,
              bool &ManyBlocks) const {
    const Expr &Bare = *Condition.IgnoreParenImpCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(&Bare);
    const auto *Unary = dyn_cast<UnaryOperator>(&Bare);
    if (Binary && Binary->getOpcode() == BO_LAnd) {
      narrow(*Binary->getLHS(), ManyThreads, ManyBlocks);
      narrow(*Binary->getRHS(), ManyThreads, ManyBlocks);
    } else if ((Binary && Binary->getOpcode() == BO_EQ) ||
               (Unary && Unary->getOpcode() == UO_LNot)) {
      // Many threads can find the same data, or the same remainder.
      if (anyNode(&Bare, [](const Stmt &Node) {
            const auto *Operator = dyn_cast<BinaryOperator>(&Node);
            return isa<ArraySubscriptExpr>(Node) ||
                   (Operator && (Operator->getOpcode() == BO_Rem ||
                                 Operator->isBitwiseOp()));
          }))
        return;
      ManyThreads &= !uses(&Bare, "threadIdx");
      ManyBlocks &= !uses(&Bare, "blockIdx");
    }
  }

  const Unit &Code;
  bool HasThreads = false, HasBlocks = false;
};

} // namespace

bool wouldRace(const Unit &Code, const Hiding &Found, ArrayRef<Mention> Writes,
               const Expr *Initial) {
  Crowd Threads(Code, Found.In);
  unsigned Stores = Initial && !Threads.sendsOneTo(*Initial), Atomics = 0;
  if (Stores && Threads.disagreesOn(Initial))
    return true;
  for (const Mention &Write : Writes) {
    if ((Write.Is != Mention::Write && Write.Is != Mention::Update) ||
        Threads.sendsOneTo(*Write.Name))
      continue;
    // Each thread has an element of its own.
    if (Write.Part != Write.Name && Threads.disagreesOn(Write.Part))
      continue;
    const auto *Call = dyn_cast<CallExpr>(Write.By);
    if (Call && api::isAtomic(*Call)) {
      ++Atomics;
      continue;
    }
    if (Write.Is == Mention::Update || Threads.disagreesOn(Write.By))
      return true;
    Stores += Write.Part == Write.Name;
  }
  // One thread's first store could come after another's last.
  return Stores + (Atomics > 0) > 1;
}

} // namespace cuda_tidy
