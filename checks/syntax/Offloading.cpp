#include "checks/syntax/Offloading.h"
#include "checks/syntax/RawTokens.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy {
namespace {

using Words = llvm::SmallVector<StringRef, 16>;

/// Adds an identifier, or the words of a string as `_Pragma` takes it.
void addWords(const Token &Each, Words &Found) {
  if (Each.is(tok::raw_identifier))
    Found.push_back(Each.getRawIdentifier());
  else if (Each.is(tok::string_literal) && Each.getLiteralData())
    llvm::SplitString({Each.getLiteralData(), Each.getLength()}, Found,
                      "\" \t(,");
  else if (const IdentifierInfo *Name = Each.getIdentifierInfo())
    Found.push_back(Name->getName());
}

/// The words of the text, each followed by those of the macros that it uses.
Words wordsIn(Preprocessor &PP, SourceLocation Begin, SourceLocation End) {
  Words Found;
  auto AddMacro = [&](StringRef, const MacroInfo *Macro) {
    if (Macro)
      for (const Token &Each : Macro->tokens())
        addWords(Each, Found);
    return false;
  };
  anyRawToken(PP, CharSourceRange::getCharRange(Begin, End),
              [&](const Token &Each) {
                addWords(Each, Found);
                return Each.is(tok::raw_identifier) &&
                       anyIdentifier(PP, Each.getLocation(), AddMacro);
              });
  return Found;
}

bool isOffloadDirective(const Words &Text) {
  auto Has = [&](std::initializer_list<StringRef> Wanted) {
    return llvm::any_of(
        Wanted, [&](StringRef Word) { return llvm::is_contained(Text, Word); });
  };
  if (!Has({"pragma", "_Pragma"}))
    return false;
  if (Has({"acc"}) && Has({"parallel", "kernels", "serial", "host_data"}))
    return true;
  // These forms of `target` only move data.
  auto Moves = [](StringRef Word) {
    return llvm::is_contained({"data", "enter", "exit", "update"}, Word);
  };
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == "target" && (At + 1 == Text.size() || !Moves(Text[At + 1])))
      return Has({"omp"});
  return Has({"use_device_ptr", "use_device_addr"});
}

/// The statement under the directives that Clang's `-fopenmp` has parsed.
const Stmt &withoutDirectives(const Stmt &Node) {
  const auto *Directive = dyn_cast<OMPExecutableDirective>(&Node);
  return Directive && !Directive->isStandaloneDirective()
             ? withoutDirectives(*Directive->getRawStmt())
             : Node;
}

} // namespace

Offloading::Offloading(Preprocessor &PP, const Stmt &Body)
    : Sources(&PP.getSourceManager()) {
  search(PP, Body);
}

/// A directive stands in the gap between its statement and what comes before.
void Offloading::search(Preprocessor &PP, const Stmt &Parent) {
  if (isa<Expr, DeclStmt>(Parent))
    return;
  SourceLocation Gap = Sources->getExpansionLoc(Parent.getBeginLoc());
  for (const Stmt *Written : Parent.children()) {
    if (!Written || Written->getBeginLoc().isInvalid())
      continue;
    const Stmt &Child = withoutDirectives(*Written);
    SourceRange Text =
        Sources->getExpansionRange(Child.getSourceRange()).getAsRange();
    // A macro may hold both the directive and the start of the statement.
    SourceLocation GapEnd = Text.getBegin().getLocWithOffset(
        Child.getBeginLoc().isMacroID() && !isa<Expr>(Child));
    if (isOffloadDirective(wordsIn(PP, Gap, GapEnd)))
      Governed.push_back(Text);
    else
      search(PP, Child);
    Gap = Lexer::getLocForEndOfToken(Text.getEnd(), 0, *Sources,
                                     PP.getLangOpts());
  }
}

bool Offloading::covers(const Stmt &Node) const {
  return llvm::any_of(Governed, [&](SourceRange Text) {
    SourceLocation Where = Sources->getExpansionLoc(Node.getBeginLoc());
    return Text.getBegin() <= Where && Where <= Text.getEnd();
  });
}

} // namespace cuda_tidy
