// The editor's edits of variables, parameters and the top level of a file.
#include "checks/edit/Directives.h"
#include "checks/edit/Editor.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Source.h"
#include "checks/syntax/Uses.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Where the declarator starts in `int *a, *b`: at its first `*`, `&` or `(`.
SourceLocation declaratorStart(const VarDecl &Variable) {
  SourceLocation Start = Variable.getLocation();
  for (TypeLoc Part = Variable.getTypeSourceInfo()->getTypeLoc(); Part;
       Part = Part.getNextTypeLoc())
    if (Part.getAs<PointerTypeLoc>() || Part.getAs<ReferenceTypeLoc>() ||
        Part.getAs<ParenTypeLoc>())
      Start = Part.getLocalSourceRange().getBegin();
  return Start;
}

/// The declaration at namespace scope whose text holds the function.
const Decl *outermost(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const Decl *Outer = Pattern ? Pattern : &Function;
  for (;;) {
    const DeclContext *Scope = Outer->getLexicalDeclContext();
    const auto *Linkage = dyn_cast<LinkageSpecDecl>(Scope);
    if (Scope->isFileContext() || (Linkage && Linkage->hasBraces()))
      break;
    Outer = cast<Decl>(Scope);
    if (const auto *Around = dyn_cast<FunctionDecl>(Outer))
      return outermost(*Around);
  }
  const auto *Class = dyn_cast<CXXRecordDecl>(Outer);
  if (Class && (Class->isLambda() || Class->isEmbeddedInDeclarator()))
    return nullptr;
  return Outer->getDescribedTemplate() ? Outer->getDescribedTemplate() : Outer;
}

/// The end of the line of the last token above Start: what follows, such as a
/// comment or an attribute, belongs to the declaration at Start.
SourceLocation afterPreviousDeclaration(const Unit &Code,
                                        SourceLocation Start) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  SourceLocation Top = Sources.getLocForStartOfFile(Sources.getFileID(Start));
  SourceLocation End;
  bool InDirective = false;
  for (const Token &Each :
       rawTokens(Code, CharSourceRange::getCharRange(Top, Start))) {
    if (Each.isAtStartOfLine())
      InDirective = Each.is(tok::hash);
    if (InDirective || Each.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      End = Each.getEndLoc();
  }
  return End;
}

} // namespace

void Editor::deleteVariable(const VarDecl &Local) {
  const DeclStmt *Holder = declarationOf(Local);
  auto Place = Holder ? statementOf(Code, *Holder) : std::nullopt;
  if (!Place || Place->Node != Holder || Local.getLocation().isMacroID() ||
      !llvm::all_of(Holder->decls(), llvm::IsaPred<VarDecl>) ||
      (Local.getInit() && hasSideEffects(Code, *Local.getInit())))
    return spoil();
  if (Holder->isSingleDecl())
    return replaceStatement(*Holder, {});
  SmallVector<SourceRange> Declarators;
  for (const Decl *Each : Holder->decls())
    Declarators.emplace_back(declaratorStart(*cast<VarDecl>(Each)),
                             Each->getEndLoc());
  unsigned Position =
      llvm::find(Holder->decls(), &Local) - Holder->decl_begin();
  removeFromList(Declarators, Position, 1);
  // In `float* a, b`, the type and the next name would run together.
  if (Position == 0 && !IsSpoiled &&
      lineBefore(Code, Declarators[0].getBegin()).rtrim().size() ==
          lineBefore(Code, Declarators[0].getBegin()).size())
    Changes.back().Text = " ";
}

void Editor::removeParameter(const ParmVarDecl &Parameter) {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter.getDeclContext());
  auto Calls = Function ? allCalls(Code, *Function) : std::nullopt;
  if (!Calls || !Function->getIdentifier())
    return spoil();
  auto Overloads = Function->getDeclContext()->getRedeclContext()->lookup(
      Function->getDeclName());
  require(llvm::count_if(Overloads, [&](const NamedDecl *Each) {
            return Code.Index.isUserCode(*Each);
          }) == 1);
  const SourceManager &Sources = Code.AST.getSourceManager();
  require(Function->isTemplateInstantiation() ||
          !isNamedInSkippedCode(
              Code, *Function,
              wholeFile(Sources, Sources.getMainFileID()).getAsRange()));
  unsigned Position = Parameter.getFunctionScopeIndex();
  for (const ParmVarDecl *Written : writtenDeclarations(Parameter)) {
    // A template argument may be deduced from it.
    require(!Written->getType()->isDependentType());
    SmallVector<SourceRange> Parameters;
    for (const ParmVarDecl *Each :
         cast<FunctionDecl>(Written->getDeclContext())->parameters())
      Parameters.push_back(Each->getSourceRange());
    removeFromList(Parameters, Position, 1);
  }
  for (const Expr *Call : *Calls) {
    const Expr *Argument = argumentFor(*Call, Parameter);
    require(Argument && !hasSideEffects(Code, *Argument));
    removeArgument(*cast<CallExpr>(Call), Position);
  }
}

void Editor::insertBeforeFunction(const Stmt &Inside, const Lines &New) {
  const FunctionDecl *Function = Code.Index.function(&Inside);
  const Decl *Outer = Function ? outermost(*Function) : nullptr;
  if (!Outer)
    return spoil();
  SourceLocation Start =
      Code.AST.getSourceManager().getExpansionLoc(Outer->getBeginLoc());
  require(fileRange(Code, Start).has_value());
  std::string NewLine = lineEnding(Code, Start).str();
  std::string Indent = indentation(Code, Start).str();
  std::string Text = Indent + llvm::join(New, NewLine + Indent);
  SourceLocation Above = afterPreviousDeclaration(Code, Start);
  if (Above.isInvalid())
    return insert(Start.getLocWithOffset(-int(lineBefore(Code, Start).size())),
                  Text + NewLine + NewLine);
  StringRef Rest = lineAfter(Code, Above);
  if (!Rest.trim().empty() && !Rest.ltrim().starts_with("//"))
    return insert(Above, NewLine + Text + NewLine);
  bool HasBlankLine =
      lineAfter(Code, Above.getLocWithOffset(Rest.size() + NewLine.size()))
          .trim()
          .empty();
  insert(Above.getLocWithOffset(Rest.size()),
         NewLine + NewLine + Text + (HasBlankLine ? "" : NewLine));
}

} // namespace cuda_tidy
