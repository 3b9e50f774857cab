#include "checks/queries/CallingContexts.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/Hiding.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Scope.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

using api::Role;

static Warning warn(const Unit &Code, const SymbolCall &Call,
                    const Stmt &Symbol, StringRef What) {
  Warning Found{Symbol.getSourceRange(),
                quote(Code, Symbol) + " is " + What.str() + ", so '" +
                    Call.Entry->Name.str() +
                    "' fails with cudaErrorInvalidSymbol"};
  Found.Advice = "pass a __device__ or __constant__ variable itself; forward "
                 "one by reference or as a 'const void *'";
  return Found;
}

/// Passes the whole variable, and adds the distance of Part to the offset.
static std::optional<Fix> passVariable(const Unit &Code, const SymbolCall &Call,
                                       const Path &Part,
                                       ArrayRef<SymbolCall> All) {
  Editor Edit(Code);
  // No use of a macro can be right if its body puts `&` before the symbol.
  if (addressed(*Call.Symbol) == Part.Root && isa<UnaryOperator>(Call.Symbol))
    if (SourceLocation Body =
            inMacroBody(Code, Call, Call.Symbol->getBeginLoc(), All);
        Body.isValid()) {
      Edit.remove(Body);
      return Edit.finish(FixKind::RemoveSymbolAddress);
    }
  Edit.replace(*Call.Symbol, Edit.text(*Part.Root));
  std::string Distance = offsetOf(Edit, Part);
  if (Distance.empty())
    return Edit.finish(FixKind::RemoveSymbolAddress);
  const Expr *Offset = written(Call, Role::Offset);
  if (!Offset)
    Edit.insertArgument(
        *Call.Expr, Edit.need(Call.Entry->position(Role::Offset)), Distance);
  else if (api::isCopyKind(*Offset))
    Edit.spoil(); // That mistake is repaired first.
  else if (constantValue(Code.AST, *Offset) == 0)
    Edit.replace(*Offset, Distance);
  else
    Edit.replace(*Offset, Distance + " + " +
                              Edit.operand(*Offset, Precedence::Additive));
  return Edit.finish(FixKind::MoveToOffset);
}

/// Whether the argument is a pointer that holds an address on the device.
static bool holdsDeviceAddress(const SymbolCall &Call) {
  bool IsKnown = false;
  for (const ApiCall *Event : Call.Events)
    if (const ApiCall::Operand *Given = Event->operand(Role::Symbol)) {
      Space In = (Call.TakesReference ? Given->Pointee : Given->Is).space();
      if (In != Space::Device && In != Space::Managed)
        return false;
      IsKnown = true;
    }
  return IsKnown && Call.Symbol->getType()->isPointerType();
}

/// The host variable or member that the argument plainly names.
static const ValueDecl *hostObject(const Unit &Code, const SymbolCall &Call) {
  if (std::optional<Path> Part = Call.path()) {
    const VarDecl &Variable = Part->variable();
    // Outside CUDA the qualifiers leave no trace.
    bool IsHost = Variable.hasLocalStorage() ||
                  (Code.AST.getLangOpts().CUDA && Variable.getDefinition() &&
                   Code.Declared.spaceOf(Variable) == Space::Pageable);
    return IsHost ? &Variable : nullptr;
  }
  auto OwnMember =
      memberExpr(hasObjectExpression(ignoringParenImpCasts(cxxThisExpr())),
                 member(valueDecl().bind("field")));
  const auto *Field = selectNode<ValueDecl>(
      "field", OwnMember, Call.Symbol->IgnoreParens(), Code.AST);
  if (!Field || !Call.TakesReference)
    return nullptr;
  // The object itself may be a device variable, which its first member names.
  return Field->getType()->isPointerType() ||
                 (!Field->getType()->isReferenceType() &&
                  hiddenBy(Code, *Field))
             ? Field
             : nullptr;
}

/// Reports an argument that is wrong as it stands, whoever calls the function.
static std::optional<Warning> checkWritten(const Unit &Code,
                                           const SymbolCall &Call,
                                           ArrayRef<SymbolCall> All) {
  const Expr &Symbol = *Call.Symbol;
  bool IsTemporary = Call.TakesReference && Symbol.isPRValue();
  std::optional<Path> Part = IsTemporary ? pathTo(Symbol) : Call.path();
  if (Part && isSymbol(Code, Part->variable())) {
    if (!IsTemporary && Part->isAtStart())
      return std::nullopt;
    Warning Found =
        warn(Code, Call, Symbol,
             (Part->isAtStart() ? "a pointer to '" : "a place within '") +
                 Part->variable().getNameAsString() +
                 "' and not the variable itself");
    Found.Repair = passVariable(Code, Call, *Part, All);
    return Found;
  }

  const ValueDecl *Host = hostObject(Code, Call);
  const VarDecl *Hidden = Host ? hiddenBy(Code, *Host) : nullptr;
  bool IsAllocated = holdsDeviceAddress(Call);
  if (!Host && !IsTemporary && !(IsAllocated && !Call.TakesReference))
    return std::nullopt;
  Warning Found =
      warn(Code, Call, Symbol,
           IsAllocated ? "a pointer to device memory and not a device variable"
           : Host      ? "a host variable"
                       : "a temporary value and not a device variable");
  if (Host)
    Found.Notes.push_back(
        {Host->getLocation(),
         Hidden ? "declared here, where it hides a device variable"
                : "declared here"});
  Editor Edit(Code);
  if (Hidden) {
    Found.Notes.push_back(
        {Hidden->getLocation(), "the device variable is declared here"});
    Edit.require(isa<DeclRefExpr, MemberExpr>(Symbol.IgnoreParens()) &&
                 (!Part || Part->Steps.empty()));
    Edit.replace(Symbol, Edit.need(nameAt(Code, *Hidden, Symbol)));
    Found.Repair = Edit.finish(FixKind::QualifySymbol);
  } else if (IsAllocated) {
    makePlainCopy(Edit, Call);
    Found.Repair = Edit.finish(FixKind::UsePlainCopy);
    Found.Advice = "copy allocated memory with cudaMemcpy";
  }
  return Found;
}

/// What is wrong with the address that one caller's argument leads to.
static StringRef faultOf(const Unit &Code, const Value &Given) {
  const Region *Target = Given.Target;
  if (!Target || Target->Is == Region::Input || Target->Is == Region::Literal)
    return {};
  if (Target->Is == Region::Allocation)
    return "allocated memory and not a device variable";
  const auto *Variable = dyn_cast_or_null<VarDecl>(Target->Decl);
  if (Variable && isSymbol(Code, *Variable))
    return Given.isInterior()
               ? "a place within a device variable and not the variable itself"
               : "";
  bool MayBeSymbol =
      Variable && Variable->hasGlobalStorage() &&
      (!Variable->getDefinition() || !Code.AST.getLangOpts().CUDA);
  return Target->In == Space::Pageable && !MayBeSymbol ? "not a device variable"
                                                       : "";
}

void checkInvalidSymbol(const Unit &Code, Warnings &Out) {
  std::vector<SymbolCall> Calls = symbolCalls(Code);
  for (const SymbolCall &Call : Calls) {
    if (Call.isString(Code))
      continue;
    if (std::optional<Warning> Found = checkWritten(Code, Call, Calls)) {
      Out.push_back(std::move(*Found));
      continue;
    }
    for (const ApiCall *Event : Call.Events) {
      Value Given = Event->value(Role::Symbol);
      StringRef Fault = faultOf(Code, Given);
      if (Fault.empty())
        continue;
      Site Use = beside(Event->At, Call.Symbol);
      Out.push_back(warn(Code, Call, *blame(Given, Use).Stmt, Fault));
      noteOrigin(Code, Given, Use, Out.back());
      notePath(Code, Given, Use, "used as a symbol here", Out.back());
    }
  }
}

} // namespace cuda_tidy
