// Makes host code work on a copy of a device variable.
#include "checks/edit/DeviceHeap.h"
#include "checks/edit/Directives.h"
#include "checks/edit/Loops.h"
#include "checks/edit/NewNames.h"
#include "checks/edit/Temporary.h"
#include "checks/symbols/Mentions.h"
#include "checks/symbols/SymbolEdits.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Source.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

constexpr int64_t MaxBytesOnStack = int64_t{64} * 1024;

/// Whether its last token comes from the use of a macro that starts there.
AST_MATCHER_P(Stmt, endsInMacro, SourceLocation, Macro) {
  return Finder->getASTContext().getSourceManager().getExpansionLoc(
             Node.getEndLoc()) == Macro;
}

} // namespace

bool launchesWithin(const Unit &Code, const CallExpr &Call) {
  for (const Run &Each : Code.Log.Runs)
    for (const Launch &Started : Each.Launches)
      for (const Frame *In = Started.At.In; In; In = In->Caller)
        if (In->Call == &Call)
          return true;
  return false;
}

/// Whether a function of the user's only indexes the pointer that it is given,
/// and leaves the variable itself alone.
static bool onlyIndexes(const Unit &Code, const CallExpr &Call,
                        const VarDecl &Variable) {
  const FunctionDecl *Callee = Call.getDirectCallee()->getDefinition();
  if (!Callee || isa<CXXOperatorCallExpr>(Call) || Callee->isVariadic() ||
      mentions(Callee->getBody(), Variable))
    return false;
  auto HasAddressTaken =
      hasWrittenParent(&Code, unaryOperator(hasOperatorName("&")));
  auto IsIndexed =
      hasWrittenParent(&Code, arraySubscriptExpr(unless(HasAddressTaken)));
  for (auto [Parameter, Argument] :
       llvm::zip(Callee->parameters(), Call.arguments()))
    if (mentions(Argument, Variable) && Parameter->getType()->isPointerType()) {
      for (const Expr *Use : Code.Index.uses(Parameter))
        if (!isMatch(IsIndexed, Use, Code.AST))
          return false;
    } else if (Parameter->getType()->isReferenceType() &&
               mentions(Argument, Variable)) {
      return false;
    }
  return true;
}

void useHostArray(Editor &Edit, const Expr &Argument, const Path &Part,
                  bool Writes) {
  const Unit &Code = Edit.Code;
  const VarDecl &Variable = Part.variable();
  QualType Type = Part.Root->getType();
  std::optional<Statement> Whole = statementOf(Code, Argument);
  auto CallAlone =
      expr(ignoringParenCasts(callExpr(callee(functionDecl())).bind("call")));
  const auto *Call = selectNode<CallExpr>(
      "call", CallAlone, Whole ? Whole->Node : nullptr, Code.AST);
  if (!Call || !Type->isConstantArrayType() ||
      Code.AST.getBaseElementType(Type).hasQualifiers() ||
      !Type.isTrivialType(Code.AST) ||
      Code.AST.getTypeSizeInChars(Type).getQuantity() > MaxBytesOnStack ||
      launchesWithin(Code, *Call) ||
      (Code.Index.isUserCode(*Call->getDirectCallee()) &&
       !onlyIndexes(Code, *Call, Variable)))
    return Edit.spoil();
  std::string Symbol = Edit.text(*Part.Root);
  std::string Host;
  for (const Mention &Use : mentionsOf(Code, Variable)) {
    if (Use.Is == Mention::Unevaluated || !contains(Code, *Call, *Use.Name))
      continue;
    const Stmt *User = Use.By;
    while (User && !isa<CallExpr>(User))
      User = Code.Index.parent(User);
    Edit.require(Use.Is == Mention::Escape && User == Call);
    if (Host.empty())
      Host = freshName(Code, Variable.getName(), "host", *Use.Name);
    Edit.replace(*Use.Name, Host);
  }
  Edit.insertBefore(*Call, {"decltype(" + Symbol + ") " + Host + ";",
                            Edit.checked(download(Symbol, Host, ""), *Call)});
  if (Writes)
    Edit.insertAfter(*Call, {Edit.checked(upload(Symbol, Host, ""), *Call)});
}

/// For a macro that puts its argument to several uses, such as one that frees a
/// pointer and clears it: all of them get one copy.
static void lendCopyToMacro(Editor &Edit, const Expr &Used, const Path &Part,
                            const Remote &Value) {
  const Unit &Code = Edit.Code;
  const SourceManager &Sources = Code.AST.getSourceManager();
  std::optional<Statement> Whole = statementOf(Code, Used);
  SourceLocation Macro = Sources.getExpansionLoc(Used.getBeginLoc());
  if (!Whole || Whole->Range.getBegin() != Macro ||
      hasSideEffects(Code, Used) || Used.getType()->isArrayType() ||
      hasMatch(stmt(anyOf(cudaKernelCallExpr(), unless(endsInMacro(Macro)))),
               Whole->Node, Code.AST))
    return Edit.spoil();
  bool Changes = false;
  for (const Mention &Use : mentionsOf(Code, Part.variable()))
    if (Sources.getExpansionLoc(Use.Name->getBeginLoc()) == Macro) {
      Edit.require(Use.Is != Mention::Escape && Use.Is != Mention::AsSymbol &&
                   Sources.getSpellingLoc(Use.Part->getEndLoc()) ==
                       Sources.getSpellingLoc(Used.getEndLoc()));
      Changes |= Use.Is == Mention::Write || Use.Is == Mention::Update;
    }
  std::string Host = freshName(Code, Value.Stem, "host", Used);
  Edit.insertBefore(Used,
                    {declare(Edit.typeOf(Used), Host) + ";",
                     Edit.checked(Value.Download(Host, Value.Location), Used)});
  Edit.replace(Used.getSourceRange(), Host);
  if (Changes)
    Edit.insertAfter(Used,
                     {Edit.checked(Value.Upload(Host, Value.Location), Used)});
}

/// Makes a loop work on one copy of the whole variable.
static void lendCopyToLoop(Editor &Edit, const Stmt &Loop, const Path &Part) {
  const Unit &Code = Edit.Code;
  const VarDecl &Variable = Part.variable();
  QualType Type = Variable.getType();
  int64_t Size = sizeOf(Code.AST, Type);
  std::string Symbol = Edit.text(*Part.Root), Host;
  bool Writes = false, IsSetByHost = false;
  for (const Mention &Use : mentionsOf(Code, Variable)) {
    IsSetByHost |= !Use.isForDevice() &&
                   (Use.Is == Mention::AsSymbol || Use.Is == Mention::Escape);
    if (Use.Is == Mention::Unevaluated || !contains(Code, Loop, *Use.Name))
      continue;
    if (Host.empty())
      Host = freshName(Code, Variable.getName(), "host", *Use.Name);
    Edit.require(Use.Is != Mention::Escape && Use.Is != Mention::AsSymbol);
    Writes |= Use.Is != Mention::Read;
    Edit.replace(*Use.Name, Host);
  }
  // The next round must know where a pointer leads, to repair its uses.
  Edit.require(!hasPointers(Type) || (Type->isPointerType() && IsSetByHost &&
                                      !mayPointToDeviceHeap(Code, Type)));
  Edit.require(Loop.getBeginLoc().isFileID() && Size > 0 &&
               Size <= MaxBytesOnStack && Type.isTrivialType(Code.AST) &&
               !Code.AST.getBaseElementType(Type).hasQualifiers() &&
               (!Writes || (!mayLeave(Code, Loop) &&
                            directivesAround(Code, Loop).empty())) &&
               !isNamedInSkippedCode(Code, Variable, Loop.getSourceRange()) &&
               !anyReachable(Code, Loop, [&](const Stmt &Node) {
                 return declaresSameEntity(entityOf(Node), &Variable) &&
                        !contains(Code, Loop, Node);
               }));
  Edit.insertBefore(
      Loop, {(Type->isArrayType() ? "decltype(" + Symbol + ") " + Host
                                  : declare(Edit.typeOf(*Part.Root), Host)) +
                 ";",
             Edit.checked(download(Symbol, Host, ""), Loop)});
  if (Writes)
    Edit.insertAfter(Loop, {Edit.checked(upload(Symbol, Host, ""), Loop)});
  shareInDirectives(Edit, Loop, *Part.Root, Host);
}

void useHostCopy(Editor &Edit, const Expr &Lvalue) {
  const Expr &Used = accessedPart(Edit.Code, Lvalue);
  std::optional<Path> Part = pathOf(Used);
  if (!Part)
    return Edit.spoil();
  if (const Stmt *Loop = hostLoopAround(Edit.Code, Used);
      Loop && isTooOftenToCopy(Edit.Code, Used))
    return lendCopyToLoop(Edit, *Loop, *Part);
  std::string Symbol = Edit.text(*Part->Root);
  const NamedDecl *Stem = &Part->variable();
  for (const FieldDecl *Field : Part->fields())
    Stem = Field->getIdentifier() ? Field : Stem;
  Remote Value{Stem->getNameAsString(), offsetOf(Edit, *Part),
               [&](StringRef Host, StringRef Offset) {
                 return download(Symbol, Host, Offset);
               },
               [&](StringRef Host, StringRef Offset) {
                 return upload(Symbol, Host, Offset);
               },
               "size_t"};
  // The argument of the macro is the value alone.
  const Stmt *User = writtenParent(Edit.Code, Used);
  if (expansions(Edit.Code, Used).size() > 1 && User &&
      (!fileRange(Edit.Code, User->getSourceRange()) ||
       !Edit.Code.AST.getSourceManager().isMacroArgExpansion(
           User->getEndLoc()) ||
       !isa<Expr>(User)))
    lendCopyToMacro(Edit, Used, *Part, Value);
  else
    useThroughTemporary(Edit, Used, Value);
}

} // namespace cuda_tidy
