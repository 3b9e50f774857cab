#include "checks/symbols/Unhide.h"
#include "checks/edit/Editor.h"
#include "checks/symbols/SharedWrites.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Scope.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Whether the device variable can take the place of the one that hides it.
bool hasFittingType(const Unit &Code, const Hiding &Found) {
  QualType Inner = Found.Inner.getType(), Global = Found.Global.getType();
  if (Inner->isPointerType() && Global->isPointerType())
    return Code.AST.hasSameUnqualifiedType(Inner->getPointeeType(),
                                           Global->getPointeeType()) &&
           Global->getPointeeType().isAtLeastAsQualifiedAs(
               Inner->getPointeeType(), Code.AST);
  return Code.AST.hasSameUnqualifiedType(Inner, Global) ||
         (Inner->isArithmeticType() && Global->isArithmeticType());
}

/// Whether the host sets the variable and never fetches it.
bool isInputFromHost(const Unit &Code, const VarDecl &Global) {
  bool Uploads = false, Downloads = false;
  for (const Mention &Use : mentionsOf(Code, Global))
    if (!Use.isForDevice() && Use.Is != Mention::Unevaluated) {
      bool Sets = Use.Is == Mention::AsSymbol
                      ? isUpload(*api::match(*Use.By)->Entry)
                      : Use.Is == Mention::Write;
      (Sets ? Uploads : Downloads) = true;
    }
  return Uploads && !Downloads;
}

} // namespace

std::optional<Fix> qualifyGlobal(const Unit &Code, const Hiding &Found,
                                 const LostValue &Lost) {
  Editor Edit(Code);
  Edit.require(hasFittingType(Code, Found) &&
               !wouldRace(Code, Found, Lost.DeadWrites, nullptr));
  for (const Mention &Write : Lost.DeadWrites) {
    Edit.replace(*Write.Name,
                 Edit.need(nameAt(Code, Found.Global, *Write.Name)));
    // With several writes, a later one may build on an earlier one.
    for (const Mention &Use : mentionsOf(Code, Found.Inner))
      Edit.require(Lost.DeadWrites.size() == 1 || Use.Is != Mention::Read ||
                   !contains(Code, *Write.By, *Use.Name));
  }
  return Edit.finish(FixKind::QualifyGlobal);
}

std::optional<Fix> dropRedeclaration(const Unit &Code, const Hiding &Found,
                                     const LostValue &Lost) {
  const VarDecl &Local = Found.Inner;
  const Expr *Initial = Local.getInit();
  if (Initial && Initial->getSourceRange() == SourceRange(Local.getLocation()))
    Initial = nullptr;
  Editor Edit(Code);
  Edit.require(hasFittingType(Code, Found) &&
               !wouldRace(Code, Found, mentionsOf(Code, Local), Initial));
  // A value that is read stays the thread's own, and one that is set by hand
  // may be the one that is wanted.
  Edit.require(Lost.Is == LostValue::DeadWrite
                   ? !isReallyRead(Code, Found)
                   : !Initial && !isWritten(Code, Local));
  // The local may be a leftover, which must not overwrite the host's value.
  Edit.require(Lost.Is != LostValue::DeadWrite || !Lost.DeadWrites.empty() ||
               !isInputFromHost(Code, Found.Global));
  if (!Initial) {
    Edit.deleteVariable(Local);
    return Edit.finish(FixKind::DropRedeclaration);
  }
  const DeclStmt *Declaration = nullptr;
  for (const Stmt *Outer = Initial; Outer && !Declaration;
       Outer = Code.Index.parent(Outer))
    Declaration = dyn_cast<DeclStmt>(Outer);
  if (!Declaration || !Declaration->isSingleDecl() ||
      Local.getType()->isArrayType() || !Local.hasLocalStorage())
    return std::nullopt;
  const auto *Braces = dyn_cast<InitListExpr>(Initial->IgnoreImplicit());
  if (Local.getInitStyle() == VarDecl::CInit) {
    Edit.replace(SourceRange(Declaration->getBeginLoc(), Local.getLocation()),
                 Local.getName());
  } else {
    Edit.require(Braces || Local.getType()->isScalarType());
    Edit.replaceStatement(*Declaration, {Local.getNameAsString() + " = " +
                                         Edit.text(*Initial) + ";"});
    Edit.require(isa<CompoundStmt>(Code.Index.parent(Declaration)));
  }
  return Edit.finish(FixKind::DropRedeclaration);
}

std::optional<Fix> removeHidingParameter(const Unit &Code, const Hiding &Found,
                                         const LostValue &Lost) {
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Found.Inner);
  auto Calls = Parameter ? allCalls(Code, Found.In) : std::nullopt;
  if (!Calls || Calls->empty() || mentions(Found.In.getBody(), Found.Global))
    return std::nullopt;
  Editor Edit(Code);
  for (const Expr *Call : *Calls) {
    const Expr *Argument = argumentFor(*Call, *Parameter);
    Edit.require(Argument && isVariable(*Argument, Found.Global));
  }
  QualType Type = Found.Global.getType();
  Edit.require(Code.AST.hasSimilarType(Code.AST.getAdjustedParameterType(Type),
                                       Parameter->getType()));
  // A parameter that serves as a thread's scratch value must stay its own.
  for (const Mention &Use : mentionsOf(Code, *Parameter))
    Edit.require(Use.Is == Mention::Read ||
                 (!Type->isArrayType() && (Use.Is == Mention::Unevaluated ||
                                           Lost.Is == LostValue::DeadWrite)));
  Edit.require(!wouldRace(Code, Found, mentionsOf(Code, *Parameter), nullptr));
  // The calls may need it to deduce a template argument.
  const FunctionDecl *Pattern = Found.In.getTemplateInstantiationPattern();
  Edit.require(!Pattern ||
               (Parameter->getFunctionScopeIndex() < Pattern->getNumParams() &&
                !Pattern->getParamDecl(Parameter->getFunctionScopeIndex())
                     ->getType()
                     ->isDependentType()));
  Edit.removeParameter(*Parameter);
  return Edit.finish(FixKind::RemoveParameter);
}

} // namespace cuda_tidy
