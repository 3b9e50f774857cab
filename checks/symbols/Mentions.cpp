#include "checks/symbols/Mentions.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/RawTokens.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

/// The largest element or field of the named variable that is selected there.
static const Expr &selectedPart(const Unit &Code, const Expr &Name) {
  const Expr *Part = &Name;
  while (const auto *Outer =
             dyn_cast_or_null<Expr>(writtenParent(Code, *Part))) {
    std::optional<Path> Longer = pathOf(*Outer);
    if (!Longer || Longer->Root != &Name)
      break;
    Part = Outer;
  }
  return *Part;
}

static bool isLoaded(const Unit &Code, const Expr &Part) {
  const Stmt *Outer = Code.Index.parent(&Part);
  for (;
       isa_and_nonnull<ParenExpr, ImplicitCastExpr, ConditionalOperator>(Outer);
       Outer = Code.Index.parent(Outer))
    if (const auto *Cast = dyn_cast<CastExpr>(Outer);
        Cast && Cast->getCastKind() != CK_NoOp)
      return Cast->getCastKind() == CK_LValueToRValue;
  const auto *Copy = dyn_cast_or_null<CXXConstructExpr>(Outer);
  return Copy && Copy->getConstructor()->isCopyConstructor();
}

static Mention classify(const Unit &Code, const Expr &Name) {
  const Expr &Part = selectedPart(Code, Name);
  const Stmt *By = writtenParent(Code, Part);
  auto As = [&](Mention::Form Is, const Stmt *User) {
    return Mention{Is, &Name, &Part, User, Code.Index.function(&Name)};
  };
  for (const Stmt *Outer = &Name; isa_and_nonnull<Expr>(Outer);
       Outer = Code.Index.parent(Outer)) {
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Outer))
      return As(Mention::Unevaluated, Outer);
    std::optional<api::Call> Call = api::match(*Outer);
    if (const Expr *Symbol = Call ? Call->argument(api::Role::Symbol) : nullptr)
      for (const std::optional<Path> &Given :
           {pathOf(*Symbol), pathTo(*Symbol)})
        if (Given && Given->Root == &Name)
          return As(Mention::AsSymbol, Outer);
  }
  if (isLoaded(Code, Part))
    return As(Mention::Read, By);

  auto ThePart = expr(ignoringParens(expr(equalsNode(&Part))));
  auto PlainCopy =
      cxxOperatorCallExpr(hasOverloadedOperatorName("="),
                          callee(functionDecl(isTrivialFunction())));
  auto Writes =
      expr(anyOf(binaryOperator(hasOperatorName("="), hasLHS(ThePart)),
                 cxxOperatorCallExpr(PlainCopy, hasArgument(0, ThePart))));
  auto Updates =
      expr(anyOf(binaryOperator(isAssignmentOperator(), hasLHS(ThePart)),
                 unaryOperator(hasAnyOperatorName("++", "--"))));
  auto Atomic = callExpr(isAtomicCall(), hasArgument(0, isAddressOf(ThePart)));
  auto InAtomic = unaryOperator(hasWrittenParent(&Code, Atomic.bind("call")));
  if (isMatch(Writes, By, Code.AST))
    return As(Mention::Write, By);
  if (isMatch(Updates, By, Code.AST))
    return As(Mention::Update, By);
  if (isMatch(PlainCopy, By, Code.AST))
    return As(Mention::Read, By);
  if (const auto *Call = selectNode<Stmt>("call", InAtomic, By, Code.AST))
    return As(Mention::Update, Call);
  return As(Mention::Escape, By);
}

std::vector<Mention> mentionsOf(const Unit &Code, const VarDecl &Variable) {
  std::vector<Mention> Found;
  llvm::DenseSet<SourceLocation> Instantiated;
  // Syntax lists the instances before the templates.
  for (const Expr *Name : Code.Index.uses(&Variable)) {
    const FunctionDecl *In = Code.Index.function(Name);
    if (!In || !In->isDependentContext())
      Instantiated.insert(Name->getExprLoc());
    else if (Instantiated.contains(Name->getExprLoc()))
      continue;
    Found.push_back(classify(Code, *Name));
  }
  return Found;
}

/// Where the AST accounts for an identifier with this spelling.
static llvm::DenseSet<SourceLocation> parsedNames(const Unit &Code,
                                                  DeclarationName Name) {
  llvm::DenseSet<SourceLocation> Parsed;
  auto Add = [&](const VarDecl *Variable) {
    if (!Variable || Variable->getDeclName() != Name)
      return;
    const SourceManager &Sources = Code.AST.getSourceManager();
    Parsed.insert(Sources.getSpellingLoc(Variable->getLocation()));
    for (const Expr *Use : Code.Index.uses(Variable))
      Parsed.insert(Sources.getSpellingLoc(Use->getExprLoc()));
  };
  llvm::for_each(Code.Index.globals(), Add);
  for (const FunctionDecl *Function : llvm::concat<const FunctionDecl *const>(
           Code.Index.functions(), Code.Index.templates())) {
    llvm::for_each(Function->parameters(), Add);
    for (const Decl *Local : Function->decls())
      Add(dyn_cast<VarDecl>(Local));
  }
  return Parsed;
}

bool mayHaveUnseenMentions(const Unit &Code, const VarDecl &Global) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  llvm::DenseSet<SourceLocation> Parsed =
      parsedNames(Code, Global.getDeclName());
  llvm::SmallSetVector<FileID, 4> Files;
  Files.insert(Sources.getMainFileID());
  for (const FunctionDecl *Function : Code.Index.functions())
    if (Declarations::isForDevice(*Function))
      Files.insert(
          Sources.getDecomposedExpansionLoc(Function->getLocation()).first);
  std::string Quoted = '"' + Global.getNameAsString() + '"';
  return llvm::any_of(Files, [&](FileID File) {
    // Without errors, only a conditional can keep code from the parser.
    int Depth = Code.AST.getDiagnostics().hasErrorOccurred();
    tok::TokenKind Previous = tok::unknown;
    return anyRawToken(
        Code.PP, wholeFile(Sources, File), [&](const Token &Next) {
          tok::TokenKind Before = std::exchange(Previous, Next.getKind());
          if (Next.is(tok::string_literal))
            return StringRef(Next.getLiteralData(), Next.getLength()) == Quoted;
          if (Next.isNot(tok::raw_identifier))
            return false;
          StringRef Word = Next.getRawIdentifier();
          if (Before == tok::hash)
            Depth += Word.starts_with("if") - (Word == "endif");
          return Depth > 0 && Word == Global.getName() &&
                 Before != tok::period && Before != tok::arrow &&
                 !Parsed.contains(Next.getLocation());
        });
  });
}

} // namespace cuda_tidy
