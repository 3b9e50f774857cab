#include "checks/queries/CallingContexts.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {

Site passedFor(const Unit &Code, const Site &Use) {
  const auto *Written = dyn_cast<Expr>(Use.Stmt);
  const auto *Parameter = dyn_cast_if_present<ParmVarDecl>(
      Written ? namedVariable(*Written->IgnoreParenCasts()) : nullptr);
  if (!Parameter || !Use.In->Caller ||
      !isa_and_present<CallExpr, CXXConstructExpr>(Use.In->Call) ||
      !llvm::is_contained(Use.In->Function->parameters(), Parameter) ||
      !isStable(Code, *Parameter))
    return {};
  // A library that calls back, as a deleter or cudaLaunchKernel does, has
  // arguments of its own.
  const auto *Call = dyn_cast<CallExpr>(Use.In->Call);
  const FunctionDecl *Callee =
      Call ? Call->getDirectCallee()
           : cast<CXXConstructExpr>(Use.In->Call)->getConstructor();
  if (Callee && !declaresSameEntity(Callee, Use.In->Function))
    return {};
  return {argumentFor(*cast<Expr>(Use.In->Call), *Parameter), Use.In->Caller,
          Use.Order};
}

Site spelled(const Unit &Code, Site Use, const Frame *Limit) {
  while (Use.In != Limit) {
    Site Outer = passedFor(Code, Use);
    if (!Outer || isa<CXXDefaultArgExpr>(Outer.Stmt))
      break;
    Use = Outer;
  }
  return Use;
}

Site defined(const Unit &Code, Site Use) {
  // A variable can be its own initializer.
  llvm::SmallPtrSet<const VarDecl *, 4> Seen;
  for (;;) {
    Use = spelled(Code, Use);
    const VarDecl *Variable = namedVariable(expression(Use));
    if (!Variable || isa<ParmVarDecl>(Variable) || !Variable->getInit() ||
        !isStable(Code, *Variable) || !Seen.insert(Variable).second)
      return Use;
    Use.Stmt = Variable->getInit();
  }
}

const Frame *commonFrame(const Site &One, const Site &Other) {
  const Frame *Outer = One.In;
  while (Outer && !(Other.In && Other.In->isWithin(Outer)))
    Outer = Outer->Caller;
  return Outer;
}

Site seenFrom(const Frame *Outer, Site Inner) {
  while (Inner.In && Inner.In != Outer)
    Inner = {Inner.In->Call, Inner.In->Caller, Inner.Order};
  return Inner;
}

Site blameSince(const Site &Cause, const Value &Misused, const Site &Use) {
  Site Blamed = Use;
  for (const Handoff *Step = Misused.Passed; Step; Step = Step->Previous)
    if (Step->Argument && Blamed.In->isWithin(Step->Callee) &&
        !Cause.In->isWithin(Step->Callee))
      Blamed = {Step->Argument, Step->Callee->Caller, Use.Order};
  while (Blamed.In->OnDevice && Blamed.In->Caller)
    Blamed = seenFrom(Blamed.In->Caller, Blamed);
  return Blamed;
}

void inspectRuns(const Unit &Code, Warnings &Found,
                 llvm::function_ref<void(const Run &)> Inspect) {
  std::vector<const FunctionDecl *> Starts;
  for (const Run &Each : Code.Log.Runs) {
    Inspect(Each);
    Starts.resize(Found.size(), Each.Function);
  }
  llvm::DenseSet<SourceLocation> Repaired;
  for (const Warning &Each : Found)
    if (Each.Repair)
      Repaired.insert(Each.Range.getBegin());
  Warnings Kept;
  for (auto [Each, Start] : llvm::zip(Found, Starts))
    if (Each.Repair || !Repaired.contains(Each.Range.getBegin()) ||
        Code.Index.uses(Start).empty() || !allUsesInView(Code, *Start))
      Kept.push_back(std::move(Each));
  Found = std::move(Kept);
}

llvm::ArrayRef<const Run *> runsThrough(const Unit &Code, const Stmt &Written) {
  auto &Runs = Code.RunsByFunction;
  if (Runs.empty())
    for (const Run &Each : Code.Log.Runs) {
      llvm::SmallDenseSet<SourceLocation> Places{SourceLocation()};
      for (const FunctionDecl *Function : Each.Followed)
        if (const Stmt *Body = Function->getBody())
          Places.insert(Body->getBeginLoc());
      for (SourceLocation Place : Places)
        Runs[Place].push_back(&Each);
    }
  const FunctionDecl *Holder = Code.Index.function(&Written);
  auto Found =
      Runs.find(Holder && Holder->getBody() ? Holder->getBody()->getBeginLoc()
                                            : SourceLocation());
  if (Found == Runs.end())
    return {};
  return Found->second;
}

bool allAgree(const Unit &Code, ArrayRef<CallingContext> Contexts) {
  llvm::SmallPtrSet<const Decl *, 8> Called;
  for (const CallingContext &Each : Contexts)
    for (const Frame *In = Each.In; In->Caller; In = In->Caller)
      Called.insert(In->Function->getCanonicalDecl());
  return llvm::all_of(Contexts, [&](const CallingContext &Each) {
    const FunctionDecl *Start = Each.In->root().Function;
    return Each.WantsEdit || (Called.contains(Start->getCanonicalDecl()) &&
                              allUsesInView(Code, *Start));
  });
}

} // namespace cuda_tidy
