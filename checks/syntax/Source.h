// The user's text behind a piece of syntax.
#pragma once

#include "checks/Check.h"

namespace cuda_tidy {

/// The characters that spell exactly these tokens in a file of the user's. They
/// may lie in a macro's argument or be a whole use of a macro, but not lie in a
/// macro's body.
std::optional<clang::CharSourceRange> fileRange(const Unit &Code,
                                                clang::SourceRange Tokens);
std::optional<std::string> sourceText(const Unit &Code,
                                      clang::SourceRange Tokens);
/// The characters of a range in a file.
llvm::StringRef characters(const Unit &Code, clang::CharSourceRange Range);
/// The tokens of a range in a file, before preprocessing.
std::vector<clang::Token> rawTokens(const Unit &Code,
                                    clang::CharSourceRange Range);

/// Every expression that a macro makes of the text of this one, itself
/// included. There are several if the macro expands its argument again.
llvm::SmallVector<const clang::Expr *, 2>
expansions(const Unit &Code, const clang::Expr &Written);

/// The text from the start of the line up to a place in a file.
llvm::StringRef lineBefore(const Unit &Code, clang::SourceLocation Where);
/// The text from a place in a file up to the line ending.
llvm::StringRef lineAfter(const Unit &Code, clang::SourceLocation Where);
/// The blanks that the line starts with.
llvm::StringRef indentation(const Unit &Code, clang::SourceLocation Where);
/// One level of indentation in the function that holds At.
std::string indentationStep(const Unit &Code, const clang::Stmt &At);
llvm::StringRef lineEnding(const Unit &Code, clang::SourceLocation Where);

} // namespace cuda_tidy
