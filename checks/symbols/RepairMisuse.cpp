// Chooses the fix for the host's use of a placeholder.
#include "checks/symbols/Misuse.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Matchers.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

using api::Role;

/// The call of the table that the expression is an argument of, and its role.
std::optional<std::pair<api::Call, Role>> asArgument(const Unit &Code,
                                                     const Expr &Culprit) {
  const Stmt *User = parentPastCasts(Code, Culprit);
  if (std::optional<api::Call> Call = User ? api::match(*User) : std::nullopt)
    for (auto [Described, Argument] :
         llvm::zip(Call->Entry->Arguments, Call->Expr->arguments()))
      if (Argument->IgnoreParenCasts() == Culprit.IgnoreParenCasts())
        return std::pair(*Call, Described.Is);
  return std::nullopt;
}

std::optional<Fix> repairCall(const Unit &Code, const api::Call &Call, Role Is,
                              const Path &Part) {
  Editor Edit(Code);
  if (Is == Role::Released) {
    // `cudaFree(&pointer)` may mean what the pointer leads to.
    Edit.require(Call.Entry->Does == api::Action::Release &&
                 !Part.type()->isPointerType() &&
                 !hasSideEffects(Code, *Call.argument(Is)));
    Edit.deleteCall(*Call.Expr);
    return Edit.finish(FixKind::DeleteStaticFree);
  }
  if (Call.Entry->Does == api::Action::Fill && !Call.Entry->IsCuda) {
    Edit.require(isDiscarded(Code, *Call.Expr));
    Edit.replaceCallee(*Call.Expr, "cudaMemset");
    useDeviceAddress(Edit, Part);
    return Edit.finish(FixKind::GetSymbolAddress);
  }
  if (Call.Entry->Does != api::Action::Copy ||
      (Is != Role::Source && Is != Role::Destination))
    return std::nullopt;
  const Expr *Opposite =
      Call.argument(Is == Role::Source ? Role::Destination : Role::Source);
  std::optional<Path> Other = Opposite ? pathTo(*Opposite) : std::nullopt;
  Edit.require(!Other ||
               Code.Declared.spaceOf(Other->variable()) != Space::Symbol);
  makeSymbolCopy(Edit, Call, Is, Part);
  return Edit.finish(FixKind::UseSymbolCopy);
}

/// What a local pointer is set to, if it serves only where a device address is
/// needed.
std::optional<Path> pathThroughAlias(const Unit &Code, const Expr &Culprit,
                                     const Misuses &All) {
  auto Pointer = varDecl(hasType(isAnyPointer()));
  const Expr *Name = Culprit.IgnoreParenCasts();
  const auto *Alias = selectNode<VarDecl>(
      "alias", declRefExpr(to(Pointer.bind("alias"))), Name, Code.AST);
  if (!Alias || !Alias->isLocalVarDecl() || !Alias->getInit())
    return std::nullopt;
  size_t Served = llvm::count_if(All, [&](const auto &Each) {
    const Misuse &Use = Each.second;
    return Each.first->IgnoreParenCasts()->getReferencedDeclOfCallee() ==
               Alias &&
           !Use.Reads && !Use.Writes && !Use.Releases && !Use.IsAlsoSymbol;
  });
  ArrayRef<const Expr *> Uses = Code.Index.uses(Alias);
  return Served == Uses.size() && Uses.front() == Name
             ? pathTo(*Alias->getInit())
             : std::nullopt;
}

} // namespace

std::optional<Fix> repairMisuse(const Unit &Code, const Expr &Culprit,
                                const Misuse &Use, const Misuses &All) {
  const FunctionDecl *Function = Code.Index.function(&Culprit);
  if (Use.IsAlsoSymbol || !Function || Declarations::isForDevice(*Function))
    return std::nullopt;
  std::optional<Path> Target = pathTo(Culprit);
  if (auto Argument = asArgument(Code, Culprit); Argument && Target)
    if (std::optional<Fix> Made =
            repairCall(Code, Argument->first, Argument->second, *Target))
      return Made;
  if (Use.Releases || (Use.NeedsAddress && (Use.Reads || Use.Writes)))
    return std::nullopt;
  Editor Edit(Code);
  if (Use.NeedsAddress) {
    if (!Target)
      Target = pathThroughAlias(Code, Culprit, All);
    if (!Target)
      return std::nullopt;
    useDeviceAddress(Edit, *Target);
    return Edit.finish(FixKind::GetSymbolAddress);
  }
  if (Target && Target->Root->getType()->isArrayType()) {
    // Another argument of the call may be the one that is written through.
    std::optional<Statement> Whole = statementOf(Code, Culprit);
    auto InCall = llvm::make_filter_range(All, [&](const auto &Each) {
      return Whole && Each.second.Variable == Use.Variable &&
             contains(Code, *Whole->Node, *Each.first);
    });
    Editor Array(Code);
    useHostArray(Array, Culprit, *Target,
                 llvm::any_of(InCall, [](const auto &Each) {
                   return Each.second.Writes;
                 }));
    Array.require(llvm::none_of(InCall, [](const auto &Each) {
      return Each.second.NeedsAddress || Each.second.IsAlsoSymbol;
    }));
    if (std::optional<Fix> Made = Array.finish(FixKind::CopySymbolValue))
      return Made;
  }
  const Expr *Lvalue = addressed(Culprit);
  useHostCopy(Edit, Lvalue ? *Lvalue : Culprit);
  return Edit.finish(FixKind::CopySymbolValue);
}

} // namespace cuda_tidy
