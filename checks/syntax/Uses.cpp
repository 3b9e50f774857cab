#include "checks/syntax/Uses.h"
#include "checks/syntax/Nodes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy {
namespace {

const FunctionDecl &patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? *Pattern : Function;
}

void forEachUserNode(const ParsedUnit &Code,
                     llvm::function_ref<void(const Stmt &)> Visit) {
  for (const FunctionDecl *Function : llvm::concat<const FunctionDecl *const>(
           Code.Index.functions(), Code.Index.templates())) {
    forEachNode(Function->getBody(), Visit);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        forEachNode(Member->getInit(), Visit);
  }
  for (const VarDecl *Global : Code.Index.globals())
    forEachNode(Global->getInit(), Visit);
}

const ValueDecl *named(const Stmt &Node) {
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node))
    return Construct->getConstructor();
  return entityOf(Node);
}

bool isDefinedElsewhere(const ValueDecl &Entity) {
  if (const auto *Variable = dyn_cast<VarDecl>(&Entity))
    return Variable->hasExternalStorage() && Variable->isFileVarDecl() &&
           !Variable->hasDefinition() && !Variable->hasAttr<CUDASharedAttr>();
  const auto *Function = dyn_cast<FunctionDecl>(&Entity);
  return Function && !Function->isImplicit() && !Function->getBuiltinID() &&
         !Function->isPureVirtual() && !patternOf(*Function).isDefined();
}

/// It has main, and needs nothing from another file of the user's.
bool isWholeProgram(const ParsedUnit &Code) {
  bool IsWhole =
      llvm::any_of(Code.Index.functions(), std::mem_fn(&FunctionDecl::isMain));
  if (IsWhole)
    forEachUserNode(Code, [&](const Stmt &Node) {
      const ValueDecl *Entity = named(Node);
      if (Entity && Code.Index.isUserCode(*Entity->getCanonicalDecl()) &&
          isDefinedElsewhere(*Entity))
        IsWhole = false;
    });
  return IsWhole;
}

/// The call whose callee the name is.
const Expr *callThrough(const ParsedUnit &Code, const Expr &Name) {
  if (isa<CXXConstructExpr>(Name))
    return &Name;
  const auto *Call = dyn_cast_or_null<CallExpr>(writtenParent(Code, Name));
  return Call && Call->getCallee()->IgnoreParenImpCasts() == &Name ? Call
                                                                   : nullptr;
}

} // namespace

bool isDeclaredOnlyHere(const ParsedUnit &Code, const NamedDecl &Entity) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  // By name, because a precompiled preamble is another copy of the main file.
  return llvm::all_of(Entity.redecls(), [&](const Decl *Each) {
    FileID File =
        Sources.getFileID(Sources.getExpansionLoc(Each->getLocation()));
    return Sources.getFileEntryForID(File) ==
           Sources.getFileEntryForID(Sources.getMainFileID());
  });
}

bool allUsesInView(const ParsedUnit &Code, const NamedDecl &Entity) {
  // Code with errors may hold uses that the syntax tree lacks.
  return llvm::none_of(Code.Index.functions(),
                       [&](const FunctionDecl *Function) {
                         return Code.Declared.isDamaged(*Function);
                       }) &&
         isDeclaredOnlyHere(Code, Entity) &&
         (!Entity.isExternallyVisible() || isWholeProgram(Code));
}

std::optional<std::vector<const Expr *>>
allCalls(const ParsedUnit &Code, const FunctionDecl &Function) {
  const FunctionDecl &Pattern = patternOf(Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!allUsesInView(Code, Pattern) || Function.isMain() ||
      (Method && Method->isVirtual()))
    return std::nullopt;

  llvm::SetVector<const Expr *> Calls;
  llvm::DenseSet<SourceLocation> Resolved;
  SmallVector<SourceLocation> Unresolved;
  bool IsOnlyCalled = true;
  forEachUserNode(Code, [&](const Stmt &Node) {
    if (const auto *Open = dyn_cast<OverloadExpr>(&Node);
        Open && Open->getName() == Function.getDeclName())
      Unresolved.push_back(Open->getNameLoc());
    if (const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(&Node);
        Open && Open->getMember() == Function.getDeclName())
      Unresolved.push_back(Open->getMemberLoc());
    const auto *Callee = dyn_cast_or_null<FunctionDecl>(named(Node));
    if (!Callee || !declaresSameEntity(&patternOf(*Callee), &Pattern))
      return;
    const auto &Name = cast<Expr>(Node);
    Resolved.insert(Name.getExprLoc());
    if (const Expr *Call = callThrough(Code, Name))
      Calls.insert(Call);
    else
      IsOnlyCalled = false;
  });
  // A call in a template is in view once an instance has resolved it.
  if (!IsOnlyCalled || !llvm::all_of(Unresolved, [&](SourceLocation Where) {
        return Resolved.contains(Where);
      }))
    return std::nullopt;
  return std::vector<const Expr *>(Calls.begin(), Calls.end());
}

const Expr *argumentFor(const Expr &Call, const ParmVarDecl &Parameter) {
  unsigned Position = Parameter.getFunctionScopeIndex();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Call))
    return Position < Construct->getNumArgs() ? Construct->getArg(Position)
                                              : nullptr;
  const auto &Plain = cast<CallExpr>(Call);
  Position += isa<CXXOperatorCallExpr>(Plain) &&
              isa<CXXMethodDecl>(Parameter.getDeclContext());
  return Position < Plain.getNumArgs() ? Plain.getArg(Position) : nullptr;
}

SmallVector<const ParmVarDecl *, 2>
writtenDeclarations(const ParmVarDecl &Parameter) {
  SmallVector<const ParmVarDecl *, 2> Found;
  unsigned Position = Parameter.getFunctionScopeIndex();
  if (const auto *Function = dyn_cast<FunctionDecl>(Parameter.getDeclContext()))
    for (const FunctionDecl *Each : patternOf(*Function).redecls())
      if (Position < Each->getNumParams())
        Found.push_back(Each->getParamDecl(Position));
  return Found;
}

} // namespace cuda_tidy
