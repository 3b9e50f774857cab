#include "checks/edit/NewNames.h"
#include "checks/syntax/Nodes.h"
#include "checks/syntax/RawTokens.h"
#include "checks/syntax/Source.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cuda_tidy {
namespace {

/// Adds the identifier, and those in its body if it is a macro.
void collect(const Unit &Code, StringRef Identifier, llvm::StringSet<> &Used) {
  if (!Used.insert(Identifier).second)
    return;
  if (const MacroInfo *Macro =
          Code.PP.getMacroInfo(&Code.AST.Idents.get(Identifier)))
    for (const Token &Each : Macro->tokens())
      if (const IdentifierInfo *Inner = Each.getIdentifierInfo())
        collect(Code, Inner->getName(), Used);
}

std::string join(StringRef Stem, StringRef Suffix) {
  Stem = Stem.trim('_');
  if (Stem.empty() || Suffix.empty())
    return (Stem + Suffix).str();
  if (Stem.contains('_') || Stem.size() == 1)
    return (Stem + "_" + Suffix.lower()).str();
  return Stem.str() + llvm::toUpper(Suffix.front()) + Suffix.drop_front().str();
}

std::string claim(const Unit &Code, const std::string &Wanted,
                  CharSourceRange Scope, const Stmt &For) {
  llvm::StringSet<> Used;
  for (const Token &Each : rawTokens(Code, Scope))
    if (Each.is(tok::raw_identifier))
      collect(Code, Each.getRawIdentifier(), Used);
  SourceLocation Place =
      Code.AST.getSourceManager().getFileLoc(For.getBeginLoc());
  for (unsigned Number = 1;; ++Number) {
    std::string Name = Number == 1 ? Wanted : Wanted + std::to_string(Number);
    const IdentifierInfo &Identifier = Code.AST.Idents.get(Name);
    if (!Used.contains(Name) && !Identifier.hadMacroDefinition() &&
        !Identifier.isKeyword(Code.AST.getLangOpts()) &&
        lookupAt(Code, Name, For).empty() &&
        Code.AST.getTranslationUnitDecl()->lookup(&Identifier).empty() &&
        Code.NewNames.try_emplace({Scope.getBegin(), Name}, Place)
                .first->second == Place)
      return Name;
  }
}

} // namespace

std::string freshName(const Unit &Code, StringRef Stem, StringRef Suffix,
                      const Stmt &For) {
  const FunctionDecl *Function = Code.Index.function(&For);
  if (!Function)
    return freshGlobalName(Code, Stem, Suffix, For);
  while (const FunctionDecl *Outer = outerFunction(*Function))
    Function = Outer;
  const Stmt *Body = Function->getBody() ? Function->getBody() : &For;
  return claim(
      Code, join(Stem, Suffix),
      Code.AST.getSourceManager().getExpansionRange(Body->getSourceRange()),
      For);
}

std::string freshGlobalName(const Unit &Code, StringRef Stem, StringRef Suffix,
                            const Stmt &For) {
  const SourceManager &Sources = Code.AST.getSourceManager();
  FileID File = Sources.getFileID(Sources.getExpansionLoc(For.getBeginLoc()));
  return claim(Code, join(Stem, Suffix), wholeFile(Sources, File), For);
}

std::string declare(StringRef Type, StringRef Name) {
  return (Type + (Type.ends_with("*") ? "" : " ") + Name).str();
}

} // namespace cuda_tidy
