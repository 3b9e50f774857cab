#include "checks/syntax/RawTokens.h"

using namespace clang;

namespace cuda_tidy {

CharSourceRange wholeFile(const SourceManager &Sources, FileID File) {
  return CharSourceRange::getCharRange(Sources.getLocForStartOfFile(File),
                                       Sources.getLocForEndOfFile(File));
}

bool anyRawToken(const Preprocessor &PP, CharSourceRange Range,
                 llvm::function_ref<bool(const Token &)> Test) {
  const SourceManager &Sources = PP.getSourceManager();
  if (Range.isInvalid())
    return false;
  auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  auto [LastFile, End] = Sources.getDecomposedLoc(Range.getEnd());
  std::optional<StringRef> Text = Sources.getBufferDataOrNone(File);
  if (!Text || File != LastFile)
    return false;
  Lexer Raw(Sources.getLocForStartOfFile(File), PP.getLangOpts(), Text->begin(),
            Text->begin() + Begin, Text->end());
  End += Range.isTokenRange();
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    if (Sources.getFileOffset(Next.getLocation()) >= End)
      break;
    if (Test(Next))
      return true;
  }
  return false;
}

bool anyIdentifier(
    Preprocessor &PP, SourceRange Range,
    llvm::function_ref<bool(StringRef, const MacroInfo *)> Test) {
  llvm::SmallPtrSet<const IdentifierInfo *, 32> Seen;
  auto Visit = [&](const IdentifierInfo *Name, SourceLocation Use,
                   auto &Again) -> bool {
    if (!Name || !Seen.insert(Name).second)
      return false;
    const MacroInfo *Macro =
        PP.getMacroDefinitionAtLoc(Name, Use).getMacroInfo();
    return Test(Name->getName(), Macro) ||
           (Macro && llvm::any_of(Macro->tokens(), [&](const Token &Each) {
              return Again(Each.getIdentifierInfo(), Use, Again);
            }));
  };
  return anyRawToken(PP, PP.getSourceManager().getExpansionRange(Range),
                     [&](const Token &Each) {
                       return Each.is(tok::raw_identifier) &&
                              Visit(
                                  PP.getIdentifierInfo(Each.getRawIdentifier()),
                                  Each.getLocation(), Visit);
                     });
}

} // namespace cuda_tidy
