#include "checks/edit/Editor.h"
#include "checks/queries/CallingContexts.h"
#include "checks/queries/PathNotes.h"
#include "checks/symbols/Mentions.h"
#include "checks/symbols/SymbolCalls.h"
#include "checks/syntax/Matchers.h"
#include "checks/syntax/Scope.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cuda_tidy {

namespace {
/// The one value that a string can have.
struct FixedText {
  const StringLiteral *Literal = nullptr;
  /// The variable that the argument names, if any.
  const VarDecl *Holder = nullptr;
};
} // namespace

static bool onlyReads(const Unit &Code, const Mention &Use) {
  auto Method = memberExpr(member(cxxMethodDecl().bind("method")));
  if (const auto *Called =
          selectNode<CXXMethodDecl>("method", Method, Use.By, Code.AST))
    return Called->isConst();
  if (isMatch(callExpr(isApiCall()), Use.By, Code.AST))
    return Use.Is == Mention::AsSymbol ||
           api::match(*Use.By)->Entry->Name == "printf";
  return Use.Is == Mention::Unevaluated || Use.Is == Mention::AsSymbol ||
         (Use.Is == Mention::Read && !Use.Name->getType()->isArrayType());
}

static FixedText fixedText(const Unit &Code, const Expr &String) {
  auto Inner = expr().bind("inner");
  auto Characters =
      cxxMemberCallExpr(argumentCountIs(0), hasType(isAnyPointer()),
                        onImplicitObjectArgument(Inner));
  auto Temporary = cxxBindTemporaryExpr(has(Inner));
  auto Conversion = cxxConstructExpr(argumentCountIs(2), hasArgument(0, Inner),
                                     hasArgument(1, cxxDefaultArgExpr()));
  auto NamesNothing = expr(unless(hasNode(declRefExpr())));
  auto Holder = declRefExpr(
      to(varDecl(unless(parmVarDecl()), hasInitializer(NamesNothing))
             .bind("holder")));

  const Expr *Bare = String.IgnoreParenCasts();
  if (const auto *Literal = dyn_cast<StringLiteral>(Bare))
    return {Literal->isOrdinary() ? Literal : nullptr};
  if (const auto *Wrapped = selectNode<Expr>(
          "inner", expr(anyOf(Characters, Temporary, Conversion)), Bare,
          Code.AST))
    return fixedText(Code, *Wrapped);
  const auto *Variable = selectNode<VarDecl>("holder", Holder, Bare, Code.AST);
  if (!Variable ||
      (!Variable->getType().isConstant(Code.AST) &&
       !llvm::all_of(mentionsOf(Code, *Variable),
                     [&](const Mention &Use) { return onlyReads(Code, Use); })))
    return {};
  return {fixedText(Code, *Variable->getAnyInitializer()).Literal, Variable};
}

/// The device variable with exactly this name, else the only one that it ends.
static const VarDecl *variableNamed(const Unit &Code, const StringLiteral *Text,
                                    const Stmt &At) {
  if (!Text || !Text->isOrdinary())
    return nullptr;
  StringRef Name = Text->getString();
  Name.consume_front("::");
  llvm::SmallSetVector<const VarDecl *, 2> Candidates;
  for (const VarDecl *Global : Code.Index.globals()) {
    std::string Qualified = Global->getQualifiedNameAsString();
    if (!StringRef("::" + Qualified).ends_with(("::" + Name).str()) ||
        !isSymbol(Code, *Global) || Global->isTemplated())
      continue;
    if (Qualified == Name)
      return Global;
    Candidates.insert(Global->getCanonicalDecl());
  }
  if (Candidates.size() > 1)
    Candidates.remove_if(
        [&](const VarDecl *Each) { return nameAt(Code, *Each, At) != Name; });
  return Candidates.size() == 1 ? Candidates.front() : nullptr;
}

/// The `#` in a macro of the main file that made the symbol argument.
static SourceLocation stringizer(const Unit &Code, const SymbolCall &Call) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  const auto *Literal = dyn_cast<StringLiteral>(Call.Symbol);
  if (!Literal || Literal->getNumConcatenated() != 1)
    return {};
  SourceLocation Where = Literal->getBeginLoc();
  while (Sources.isMacroArgExpansion(Where))
    Where = Sources.getImmediateSpellingLoc(Where);
  if (!Where.isMacroID() ||
      !Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(Where)))
    return {};
  Where = Sources.getSpellingLoc(
      Sources.getImmediateExpansionRange(Where).getBegin());
  return Sources.isWrittenInMainFile(Where) &&
                 *Sources.getCharacterData(Where) == '#'
             ? Where
             : SourceLocation();
}

/// Drops the `#`, if that repairs every use of the macro. The first has the
/// fix.
static void dropStringizer(Editor &Edit, const SymbolCall &Call,
                           ArrayRef<SymbolCall> All) {
  const Unit &Code = Edit.Code;
  SourceLocation Hash = stringizer(Code, Call);
  for (const SymbolCall &Other : All) {
    if (stringizer(Code, Other) != Hash)
      continue;
    const auto *Text = cast<StringLiteral>(Other.Symbol);
    const VarDecl *Meant = variableNamed(Code, Text, *Other.Expr);
    std::optional<std::string> Name =
        Meant ? nameAt(Code, *Meant, *Other.Expr) : std::nullopt;
    Edit.require(Name && Text->getString().ends_with(*Name) &&
                 (&Other >= &Call ||
                  Other.Expr->getBeginLoc() == Call.Expr->getBeginLoc()));
  }
  Edit.replace(CharSourceRange::getCharRange(Hash, Hash.getLocWithOffset(1)),
               "");
}

static Warning warn(const Unit &Code, const SymbolCall &Call,
                    const Stmt &String) {
  Warning Found{String.getSourceRange(),
                "'" + Call.Entry->Name.str() + "' is given the string " +
                    quote(Code, String) +
                    " where it needs the device variable itself, so it fails "
                    "with cudaErrorInvalidSymbol"};
  Found.Advice = "CUDA 5 removed the look-up by name: pass the variable, by "
                 "reference or as a 'const void *'";
  return Found;
}

void checkStringSymbol(const Unit &Code, Warnings &Out) {
  std::vector<SymbolCall> Calls = symbolCalls(Code);
  for (const SymbolCall &Call : Calls) {
    if (!Call.isString(Code)) {
      for (const ApiCall *Event : Call.Events) {
        Value Given = Event->value(api::Role::Symbol);
        if (!Given.Target || Given.Target->Is != Region::Literal)
          continue;
        Site Use = beside(Event->At, Call.Symbol);
        Out.push_back(warn(Code, Call, *blame(Given, Use).Stmt));
        notePath(Code, Given, Use, "used as a symbol here", Out.back());
      }
      continue;
    }
    Warning &Found = Out.emplace_back(warn(Code, Call, *Call.Symbol));
    FixedText Text = fixedText(Code, *Call.Symbol);
    const VarDecl *Meant = variableNamed(Code, Text.Literal, *Call.Expr);
    if (!Meant)
      continue;
    Found.Notes.push_back(
        {Meant->getLocation(),
         "'" + Meant->getNameAsString() + "' is declared here"});
    Editor Edit(Code);
    if (stringizer(Code, Call).isValid())
      dropStringizer(Edit, Call, Calls);
    else
      Edit.replace(*Call.Symbol, Edit.need(nameAt(Code, *Meant, *Call.Expr)));
    if (Text.Holder && Text.Holder->isLocalVarDecl() &&
        !Text.Holder->getType()->isRecordType() &&
        Code.Index.uses(Text.Holder).size() == 1)
      Edit.deleteVariable(*Text.Holder);
    Found.Repair = Edit.finish(FixKind::NameSymbol);
  }
}

} // namespace cuda_tidy
