#include "checks/symbols/Misuse.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/Evidence.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/Misallocation.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Evaluation.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using api::Role;

/// Whether the address was taken on the host, and not by the kernel itself.
bool comesFromHost(const Value &Pointer) {
  for (const Handoff *Passed = Pointer.Passed; Passed;
       Passed = Passed->Previous)
    if (Passed->Callee->OnDevice && !Passed->Callee->Caller->OnDevice)
      return true;
  return false;
}

bool isSymbolOrSlot(const Access &Touch) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Touch.Call);
  if (!Call || !Touch.Entry)
    return false;
  bool Allocates = Touch.Entry->Does == api::Action::Allocate;
  const Expr *Argument = api::Call{Call, Touch.Entry}.argument(
      Allocates ? Role::Slot : Role::Symbol);
  return Argument && Argument->IgnoreParenCasts() ==
                         cast<Expr>(Touch.At.Stmt)->IgnoreParenCasts();
}

/// Whether the kernel is in view and does nothing with that argument.
bool ignores(const Unit &Code, const CUDAKernelCallExpr &Call,
             size_t Position) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const FunctionDecl *Kernel = Callee ? Callee->getDefinition() : nullptr;
  return Kernel && Position < Kernel->getNumParams() &&
         llvm::all_of(
             Code.Index.uses(Kernel->getParamDecl(Position)),
             [&](const Expr *Use) { return isRuledOut(Code, *Use); });
}

Misuses collect(const Unit &Code) {
  Misuses Found;
  auto CulpritOf = [](const Value &Pointer, const Site &At) {
    return cast<Expr>(blame(Pointer, At).Stmt)->IgnoreImpCasts();
  };
  auto Add = [&](const Value &Pointer, const Site &At,
                 const api::Function *Entry) -> Misuse & {
    return Found
        .insert(
            {CulpritOf(Pointer, At), {symbolAt(Pointer), Pointer, At, Entry}})
        .first->second;
  };
  for (const Run &Each : Code.Log.Runs) {
    // Code for both sides counts only where host code calls it.
    if (Declarations::isForDevice(*Each.Function))
      continue;
    for (const Access &Touch : Each.Accesses) {
      const VarDecl *Variable = symbolAt(Touch.Pointer);
      if (!Variable || isSymbolOrSlot(Touch) ||
          (Touch.At.In->OnDevice && !comesFromHost(Touch.Pointer)) ||
          // The placeholder of a constant has its value.
          (Touch.By != Agent::Device &&
           Variable->getType().isConstant(Code.AST) &&
           Variable->getAnyInitializer()) ||
          !happens(Code, Each, Touch))
        continue;
      Misuse &Use = Add(Touch.Pointer, Touch.At, Touch.Entry);
      Use.NeedsAddress |= Touch.By != Agent::Host;
      Use.Reads |= Touch.By == Agent::Host && Touch.Reads;
      Use.Writes |= Touch.By == Agent::Host && Touch.Writes;
    }
    for (const Release &Freed : Each.Releases)
      if (symbolAt(Freed.Pointer) && Freed.Argument &&
          happens(Code, Each, Freed))
        Add(Freed.Pointer, beside(Freed.At, Freed.Argument), Freed.Entry)
            .Releases = true;
    // Nothing else tells what a kernel of another file does with its arguments.
    for (const Launch &Started : Each.Launches)
      if (const auto *Call = dyn_cast<CUDAKernelCallExpr>(Started.At.Stmt))
        for (auto [Position, Given, Argument] :
             llvm::enumerate(Started.Arguments, Call->arguments()))
          if (symbolAt(Given) && !Started.At.In->OnDevice &&
              !ignores(Code, *Call, Position) &&
              happens(Code, Each, Started.At, Given))
            Add(Given, beside(Started.At, Argument), nullptr).NeedsAddress =
                true;
  }
  for (const SymbolCall &Call :
       Found.empty() ? std::vector<SymbolCall>() : symbolCalls(Code))
    for (const ApiCall *Event : Call.Events)
      if (auto *Use = Found.find(CulpritOf(Event->value(Role::Symbol),
                                           beside(Event->At, Call.Symbol)));
          Use != Found.end())
        Use->second.IsAlsoSymbol = true;
  return Found;
}

/// Drops what cuda-malloc-device-variable reports, and what works.
void dropExplained(const Unit &Code, Misuses &Found) {
  std::vector<Misallocation> Allocations = misallocations(Code);
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::DenseSet<std::pair<SourceLocation, const VarDecl *>> Explained;
  auto PlaceOf = [&](const Expr &Name, const VarDecl *Variable) {
    return std::pair(Sources.getSpellingLoc(Name.getExprLoc()), Variable);
  };
  for (const Misallocation &Each : Allocations) {
    Explained.insert(
        PlaceOf(Each.Part ? *Each.Part->Root : *Each.Culprit->IgnoreImpCasts(),
                Each.Variable));
    for (const Mention &Use : consequences(Code, Each, Allocations))
      Explained.insert(PlaceOf(*Use.Name, Each.Variable));
  }
  Found.remove_if([&](const auto &Each) {
    const VarDecl *Variable = Each.second.Variable;
    std::optional<Path> Part = pathPassed(*Each.first, *Variable);
    return Explained.contains(
               PlaceOf(Part ? *Part->Root : *Each.first, Variable)) ||
           isStagedInPlaceholder(Code, *Variable);
  });
}

} // namespace

Misuses misuses(const Unit &Code) {
  Misuses Found = collect(Code);
  if (!Found.empty())
    dropExplained(Code, Found);
  return Found;
}

} // namespace cuda_tidy
