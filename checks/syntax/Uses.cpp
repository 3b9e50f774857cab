#include "checks/syntax/Uses.h"
#include "checks/syntax/Matchers.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {
namespace {

const FunctionDecl &patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? *Pattern : Function;
}

/// The function itself, or an instance of it.
AST_MATCHER_P(FunctionDecl, hasPattern, const FunctionDecl *, Pattern) {
  return declaresSameEntity(&patternOf(Node), Pattern);
}

/// Where a name that a template leaves unresolved stands, if it is this one.
SourceLocation unresolvedAt(const Expr &Node, DeclarationName Name) {
  if (const auto *Open = dyn_cast<OverloadExpr>(&Node))
    return Open->getName() == Name ? Open->getNameLoc() : SourceLocation();
  const auto *Open = dyn_cast<CXXDependentScopeMemberExpr>(&Node);
  return Open && Open->getMember() == Name ? Open->getMemberLoc()
                                           : SourceLocation();
}

AST_MATCHER_P(Expr, isUnresolved, DeclarationName, Name) {
  return unresolvedAt(Node, Name).isValid();
}

/// The matches in every body and initializer of the user's.
MatchList matchUserCode(const ParsedUnit &Code,
                        const StatementMatcher &Pattern) {
  MatchList Found;
  auto Search = [&](const Stmt *Top) {
    Found.append(allMatches(Pattern, Top, Code.AST));
  };
  for (const FunctionDecl *Function : llvm::concat<const FunctionDecl *const>(
           Code.Index.functions(), Code.Index.templates())) {
    Search(Function->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        Search(Member->getInit());
  }
  for (const VarDecl *Global : Code.Index.globals())
    Search(Global->getInit());
  return Found;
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
         (!Entity.isExternallyVisible() || Code.Index.isWholeProgram());
}

std::optional<std::vector<const Expr *>>
allCalls(const ParsedUnit &Code, const FunctionDecl &Function) {
  const FunctionDecl &Pattern = patternOf(Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!allUsesInView(Code, Pattern) || Function.isMain() ||
      (Method && Method->isVirtual()))
    return std::nullopt;

  auto TheFunction = functionDecl(hasPattern(&Pattern));
  auto Use = expr(anyOf(names(TheFunction),
                        cxxConstructExpr(hasDeclaration(TheFunction))))
                 .bind("use");
  auto PossibleUse = expr(isUnresolved(Function.getDeclName())).bind("open");

  llvm::SetVector<const Expr *> Calls;
  llvm::DenseSet<SourceLocation> Resolved;
  SmallVector<SourceLocation> Unresolved;
  for (const BoundNodes &Each :
       matchUserCode(Code, stmt(anyOf(Use, PossibleUse)))) {
    if (const auto *Open = Each.getNodeAs<Expr>("open")) {
      Unresolved.push_back(unresolvedAt(*Open, Function.getDeclName()));
      continue;
    }
    const Expr &Name = *Each.getNodeAs<Expr>("use");
    const Expr *Call = callThrough(Code, Name);
    if (!Call)
      return std::nullopt;
    Resolved.insert(Name.getExprLoc());
    Calls.insert(Call);
  }
  // A call in a template is in view once an instance has resolved it.
  if (!llvm::all_of(Unresolved, [&](SourceLocation Where) {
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
