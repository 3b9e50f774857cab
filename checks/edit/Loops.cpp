#include "checks/edit/Loops.h"
#include "checks/queries/CallingContexts.h"
#include "checks/syntax/ApiCalls.h"
#include "checks/syntax/CountedLoop.h"
#include "checks/syntax/Evaluation.h"
#include "checks/syntax/Types.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

const FunctionDecl *calleeOf(const Stmt &Node) {
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return Call->getDirectCallee();
  const auto *Construct = dyn_cast<CXXConstructExpr>(&Node);
  return Construct ? Construct->getConstructor() : nullptr;
}

bool isOutOfSight(const Unit &Code, const FunctionDecl &Callee) {
  if (const api::Function *Entry = api::lookup(Callee))
    return Entry->IsCuda;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Code.Index.isUserCode(Callee) && !Callee.getBuiltinID())
    return (!Callee.hasBody() && !Callee.isTrivial()) ||
           (Method && Method->isVirtual());
  // The standard library starts device work only through what it is given.
  std::string Name = Callee.getQualifiedNameAsString();
  if (StringRef(Name).starts_with("std::"))
    return Callee.getOverloadedOperator() == OO_Call && Method &&
           Method->getParent()->getName() == "function";
  // Of other libraries, only C functions and inline arithmetic are known.
  return !Callee.getBuiltinID() && !Code.Declared.runsOnDevice(Callee) &&
         (!Callee.isExternC() || Callee.getReturnType()->isEnumeralType());
}

bool callsCuda(const Unit &Code, const Stmt &Loop) {
  return anyReachable(Code, Loop, [](const Stmt &Node) {
    const auto *Call = dyn_cast<CallExpr>(&Node);
    return Call &&
           (isa<CUDAKernelCallExpr>(Call) || api::isStatus(Call->getType()));
  });
}

bool hasVaryingIndex(const Unit &Code, const Expr &Lvalue) {
  return anyNode(&Lvalue, [&](const Stmt &Node) {
    const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node);
    return Element && !constantValue(Code.AST, *Element->getIdx());
  });
}

/// Whether the loop may go on until the device changes the lvalue.
bool mayPoll(const Unit &Code, const Stmt &Loop, const Expr &Lvalue) {
  if (hasVaryingIndex(Code, Lvalue))
    return false;
  const auto *For = dyn_cast<ForStmt>(&Loop);
  return !For || !For->getCond();
}

/// The loop, also if a test such as `i < 4 && found` can end it early.
std::optional<CountedLoop> asBoundedLoop(const Unit &Code, const Stmt &Loop) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto *Test =
      For && For->getCond()
          ? dyn_cast<BinaryOperator>(For->getCond()->IgnoreParenImpCasts())
          : nullptr;
  if (!Test || Test->getOpcode() != BO_LAnd)
    return asCountedLoop(Code, Loop);
  while (Test && Test->getOpcode() == BO_LAnd)
    Test = dyn_cast<BinaryOperator>(Test->getLHS()->IgnoreParenImpCasts());
  const VarDecl *Counter =
      Test && Test->isRelationalOp() ? namedVariable(*Test->getLHS()) : nullptr;
  if (!Counter)
    return std::nullopt;
  CountedLoop Found = countingOf(Code, *For, *Counter);
  Found.Limit = Test->getRHS();
  Found.IncludesLimit =
      Test->getOpcode() == BO_LE || Test->getOpcode() == BO_GE;
  return Found.First ? std::optional(Found) : std::nullopt;
}

/// Whether the loop steps through a buffer of a few elements.
bool indexesSmallBuffer(const Unit &Code, const Expr &Lvalue, int64_t Size) {
  bool IsSmall = false;
  for (const Run *Each : runsThrough(Code, Lvalue))
    for (const Access &Use : Each->Accesses) {
      const Region *Memory = Use.Pointer.region();
      if (!isSameText(Use.At.Stmt, &Lvalue) || !Memory || !Memory->Size)
        continue;
      if (Memory->Size->Known.value_or(INT64_MAX) > FewCopies * Size)
        return false;
      IsSmall |= Use.Pointer.Index != nullptr;
    }
  return IsSmall;
}

} // namespace

bool anyReachable(const Unit &Code, const Stmt &Top,
                  llvm::function_ref<bool(const Stmt &)> Matches) {
  llvm::SetVector<const Stmt *> Bodies;
  Bodies.insert(&Top);
  auto Follow = [&](const FunctionDecl *Callee) {
    if (Callee && Code.Index.isUserCode(*Callee) && Callee->hasBody())
      Bodies.insert(Callee->getBody());
  };
  for (size_t Next = 0; Next < Bodies.size(); ++Next)
    if (anyNode(Bodies[Next], [&](const Stmt &Node) {
          const FunctionDecl *Callee = calleeOf(Node);
          Follow(Callee);
          if (const auto *Made = dyn_cast_or_null<CXXConstructorDecl>(Callee))
            Follow(Made->getParent()->getDestructor());
          return Matches(Node);
        }))
      return true;
  return false;
}

bool mayUseDevice(const Unit &Code, const Stmt &Loop) {
  return anyReachable(Code, Loop, [&](const Stmt &Node) {
    const FunctionDecl *Callee = calleeOf(Node);
    return isa<CUDAKernelCallExpr>(Node) ||
           (Callee ? isOutOfSight(Code, *Callee) : isa<CallExpr>(Node));
  });
}

bool mayLeave(const Unit &Code, const Stmt &Loop) {
  return anyNode(&Loop,
                 llvm::IsaPred<ReturnStmt, GotoStmt, IndirectGotoStmt>) ||
         anyReachable(Code, Loop, llvm::IsaPred<CXXThrowExpr>);
}

const Stmt *hostLoopAround(const Unit &Code, const Stmt &Inside) {
  const Stmt *Outermost = nullptr;
  for (const Stmt *Loop = enclosingLoop(Code, Inside);
       Loop && !mayUseDevice(Code, *Loop); Loop = enclosingLoop(Code, *Loop))
    Outermost = Loop;
  return Outermost;
}

bool runsFewTimes(const Unit &Code, const Stmt &Inside, const Stmt &Loop) {
  auto ValueOf = [&](const Expr &Bound) {
    const VarDecl *Variable = namedVariable(Bound);
    bool IsSetOnce = Variable && Variable->isLocalVarDecl() &&
                     Variable->getInit() && isStable(Code, *Variable);
    return constantValue(Code.AST, IsSetOnce ? *Variable->getInit() : Bound);
  };
  double Times = 1;
  for (const Stmt *Each = &Inside; Each != &Loop;) {
    Each = enclosingLoop(Code, *Each);
    auto Counted = Each ? asBoundedLoop(Code, *Each) : std::nullopt;
    auto First = Counted ? ValueOf(*Counted->First) : std::nullopt;
    auto Limit = First ? ValueOf(*Counted->Limit) : std::nullopt;
    if (!Limit || !Counted->Step)
      return false;
    Times *= std::ceil(
        (std::abs(double(*Limit) - double(*First)) + Counted->IncludesLimit) /
        std::abs(double(Counted->Step)));
  }
  return Times <= FewCopies;
}

bool isTooOftenToCopy(const Unit &Code, const Expr &Lvalue) {
  // From here on, moving the bytes costs about as much as making the call.
  constexpr int64_t LargeElement = 4096;
  const Stmt *Loop = hostLoopAround(Code, Lvalue);
  // Unseen code keeps a loop from being staged, but makes no copy cheaper.
  if (const Stmt *Inner = enclosingLoop(Code, Lvalue);
      !Loop && Inner && hasVaryingIndex(Code, Lvalue) &&
      !callsCuda(Code, *Inner))
    Loop = Inner;
  int64_t Size = sizeOf(Code.AST, Lvalue.getType());
  return Loop && Size < LargeElement && !runsFewTimes(Code, Lvalue, *Loop) &&
         !mayPoll(Code, *enclosingLoop(Code, Lvalue), Lvalue) &&
         (Loop != enclosingLoop(Code, Lvalue) ||
          !indexesSmallBuffer(Code, Lvalue, Size));
}

} // namespace cuda_tidy
