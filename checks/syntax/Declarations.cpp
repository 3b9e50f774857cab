#include "checks/syntax/Declarations.h"
#include "checks/syntax/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuda_tidy {

constexpr StringRef ArchitectureMacro = "__CUDA_ARCH__";

/// Clang adds attributes of its own to lambdas and to constexpr entities.
template <class Attribute> static bool isWritten(const Decl &Declaration) {
  return llvm::any_of(Declaration.specific_attrs<Attribute>(),
                      [](const Attr *Each) { return !Each->isImplicit(); });
}

/// A lambda without a qualifier runs where the function around it does.
static const FunctionDecl &qualified(const FunctionDecl &Function) {
  if (isLambdaCallOperator(&Function) && !isWritten<CUDAHostAttr>(Function) &&
      !isWritten<CUDADeviceAttr>(Function))
    if (const auto *Outer = dyn_cast_or_null<FunctionDecl>(
            Function.getParentFunctionOrMethod()))
      return qualified(*Outer);
  return *Function.getMostRecentDecl();
}

bool Declarations::isForHost(const FunctionDecl &Function) {
  const FunctionDecl &Owner = qualified(Function);
  return !Owner.hasAttr<CUDAGlobalAttr>() &&
         (Owner.hasAttr<CUDAHostAttr>() || !Owner.hasAttr<CUDADeviceAttr>());
}

bool Declarations::isForDevice(const FunctionDecl &Function) {
  const FunctionDecl &Owner = qualified(Function);
  return Owner.hasAttr<CUDAGlobalAttr>() || Owner.hasAttr<CUDADeviceAttr>();
}

bool Declarations::isDeclaredForDevice(const FunctionDecl &Function) {
  const FunctionDecl &Owner = qualified(Function);
  return Owner.hasAttr<CUDAGlobalAttr>() || isWritten<CUDADeviceAttr>(Owner);
}

bool Declarations::runsOnHost(const FunctionDecl &Function) const {
  return isForHost(Function) &&
         !(AST.getLangOpts().CUDAIsDevice && differsBetweenPasses(Function));
}

bool Declarations::runsOnDevice(const FunctionDecl &Function) const {
  return isForDevice(Function) &&
         (AST.getLangOpts().CUDAIsDevice || !differsBetweenPasses(Function));
}

static std::vector<std::pair<unsigned, unsigned>>
findArchitectureTests(const Preprocessor &PP, FileID File) {
  const SourceManager &Sources = PP.getSourceManager();
  std::vector<std::pair<unsigned, unsigned>> Found;
  if (!Sources.getBufferData(File).contains(ArchitectureMacro))
    return Found;
  struct Conditional {
    unsigned Begin;
    bool TestsArchitecture;
  };
  llvm::SmallVector<Conditional> Open;
  bool AfterHash = false, InCondition = false;
  anyRawToken(PP, wholeFile(Sources, File), [&](const Token &Next) {
    StringRef Word =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    InCondition &= !Next.isAtStartOfLine();
    if (AfterHash) {
      unsigned Offset = Sources.getFileOffset(Next.getLocation());
      if (Word.starts_with("if"))
        Open.push_back({Offset, false});
      InCondition = Word.starts_with("if") || Word.starts_with("elif");
      if (Word == "endif" && !Open.empty())
        if (Conditional Closed = Open.pop_back_val(); Closed.TestsArchitecture)
          Found.emplace_back(Closed.Begin, Offset);
    } else if (InCondition && Word == ArchitectureMacro && !Open.empty()) {
      Open.back().TestsArchitecture = true;
    }
    AfterHash = Next.is(tok::hash) && Next.isAtStartOfLine();
    return false;
  });
  return Found;
}

bool Declarations::overlapsArchitectureTest(SourceRange Range) const {
  const SourceManager &Sources = AST.getSourceManager();
  auto [File, Begin] = Sources.getDecomposedExpansionLoc(Range.getBegin());
  unsigned End = Sources.getDecomposedExpansionLoc(Range.getEnd()).second;
  if (File.isInvalid())
    return false;
  auto [Tests, IsNew] = ArchitectureTests.try_emplace(File);
  if (IsNew)
    Tests->second = findArchitectureTests(PP, File);
  for (auto [If, EndIf] : Tests->second)
    if (If <= End && Begin <= EndIf)
      return true;
  return false;
}

bool Declarations::usesArchitectureMacro(SourceRange Range) const {
  const SourceManager &Sources = AST.getSourceManager();
  return anyIdentifier(PP, Range, [&](StringRef Name, const MacroInfo *Macro) {
    return Name == ArchitectureMacro || Name == "NV_IF_TARGET" ||
           Name == "NV_IF_ELSE_TARGET" || Name == "NV_DISPATCH_TARGET" ||
           (Macro && !Sources.isInSystemHeader(Macro->getDefinitionLoc()) &&
            overlapsArchitectureTest(Macro->getDefinitionLoc()));
  });
}

bool Declarations::differsBetweenPasses(const FunctionDecl &Function) const {
  const Stmt *Body = Function.getBody();
  if (!Body || !AST.getLangOpts().CUDA)
    return false;
  auto [Known, IsNew] = Differs.try_emplace(&Function);
  // Code for both sides often hides the test in a macro.
  if (IsNew)
    Known->second = overlapsArchitectureTest(Body->getSourceRange()) ||
                    (isForHost(Function) && isDeclaredForDevice(Function) &&
                     usesArchitectureMacro(Body->getSourceRange()));
  return Known->second;
}

Space Declarations::spaceOfStatic(const VarDecl &Variable) const {
  for (const VarDecl *Each : Variable.redecls()) {
    SourceRange Head(Each->getBeginLoc(), Each->getLocation());
    // Clang drops the toolkit's attribute, so only the text tells.
    if (anyIdentifier(PP, Head, [](StringRef Name, const MacroInfo *) {
          return Name == "__managed__";
        }))
      return Space::Managed;
    // It may be a device variable in one pass and a host variable in the other.
    if (Each->isFileVarDecl() &&
        (overlapsArchitectureTest(Head) || usesArchitectureMacro(Head)))
      return Space::Unknown;
  }
  if (isWritten<CUDADeviceAttr>(Variable) ||
      isWritten<CUDAConstantAttr>(Variable))
    return Space::Symbol;
  const auto *Owner =
      dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod());
  QualType Type = Variable.getType();
  bool IsConstant = Variable.isConstexpr() ||
                    (Type.isConstQualified() && Type->isScalarType());
  // The texture and surface references of old toolkits live on both sides.
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  bool IsReference =
      Class &&
      (Class->getName() == "texture" || Class->getName() == "surface") &&
      AST.getSourceManager().isInSystemHeader(Class->getLocation());
  return IsConstant || IsReference || (Owner && isForDevice(*Owner))
             ? Space::Unknown
             : Space::Pageable;
}

Space Declarations::spaceOf(const VarDecl &Variable) const {
  const VarDecl &Last = *Variable.getMostRecentDecl();
  if (Last.hasAttr<CUDASharedAttr>())
    return Space::Unknown;
  if (!Last.hasGlobalStorage())
    return Space::Pageable;
  auto [Known, IsNew] = Spaces.try_emplace(&Last);
  if (IsNew)
    Known->second = spaceOfStatic(Last);
  return Known->second;
}

/// Whether the block holds code that became none of its statements.
static bool lostStatements(const Preprocessor &PP, const CompoundStmt &Block) {
  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation After = Block.getLBracLoc();
  auto HasCodeUpTo = [&](SourceLocation Next) {
    SourceLocation Last = Sources.getExpansionRange(After).getEnd();
    bool InDirective = false;
    return anyRawToken(
        PP, CharSourceRange::getCharRange(Last, Sources.getExpansionLoc(Next)),
        [&](const Token &Each) {
          if (Each.isAtStartOfLine())
            InDirective = Each.is(tok::hash);
          return !InDirective && Each.getLocation() != Last &&
                 Each.isNot(tok::semi);
        });
  };
  for (const Stmt *Each : Block.body()) {
    if (HasCodeUpTo(Each->getBeginLoc()))
      return true;
    After = Each->getEndLoc();
  }
  return HasCodeUpTo(Block.getRBracLoc());
}

bool Declarations::lostInitializer(const VarDecl &Declared) {
  const ASTContext &AST = Declared.getASTContext();
  if (!AST.getDiagnostics().hasErrorOccurred() || Declared.isImplicit() ||
      isa_and_present<ImplicitValueInitExpr>(Declared.getInit()))
    return false;
  std::optional<Token> Next = Lexer::findNextToken(
      Declared.getEndLoc(), AST.getSourceManager(), AST.getLangOpts());
  return Next && Next->isOneOf(tok::equal, tok::l_paren, tok::l_brace);
}

static bool showsDamage(const Preprocessor &PP, const Stmt &Node) {
  if (const auto *Value = dyn_cast<Expr>(&Node))
    return Value->containsErrors();
  if (const auto *Declared = dyn_cast<DeclStmt>(&Node))
    return llvm::any_of(Declared->decls(), [](const Decl *Each) {
      const auto *Variable = dyn_cast<VarDecl>(Each);
      return Each->isInvalidDecl() ||
             (Variable && Declarations::lostInitializer(*Variable));
    });
  // Clang puts an empty statement where a branch or a loop's body failed.
  if (const auto *Empty = dyn_cast<NullStmt>(&Node))
    return Empty->getSemiLoc().isInvalid() ||
           *PP.getSourceManager().getCharacterData(Empty->getSemiLoc()) != ';';
  const auto *Block = dyn_cast<CompoundStmt>(&Node);
  return Block && lostStatements(PP, *Block);
}

bool Declarations::isDamaged(const FunctionDecl &Function) const {
  if (!AST.getDiagnostics().hasErrorOccurred())
    return false;
  auto [Known, IsNew] = Damaged.try_emplace(&Function, true);
  if (!IsNew || Function.isInvalidDecl())
    return Known->second;
  llvm::SmallVector<const Stmt *> Work{Function.getBody()};
  while (!Work.empty())
    if (const Stmt *Node = Work.pop_back_val()) {
      if (showsDamage(PP, *Node))
        return true;
      llvm::append_range(Work, Node->children());
    }
  return Known->second = false;
}

} // namespace cuda_tidy
