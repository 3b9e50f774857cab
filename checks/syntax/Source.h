// The user's text behind a piece of syntax.
#pragma once

#include "checks/syntax/ParsedUnit.h"

namespace cuda_tidy {

/// The characters that spell exactly these tokens in a file of the user's. They
/// may lie in a macro's argument or be a whole use of a macro, but not lie in a
/// macro's body.
std::optional<clang::CharSourceRange> fileRange(const ParsedUnit &Code,
                                                clang::SourceRange Tokens);
std::optional<std::string> sourceText(const ParsedUnit &Code,
                                      clang::SourceRange Tokens);
/// The characters of a range in a file.
llvm::StringRef characters(const ParsedUnit &Code,
                           clang::CharSourceRange Range);
/// The tokens of a range in a file, before preprocessing.
std::vector<clang::Token> rawTokens(const ParsedUnit &Code,
                                    clang::CharSourceRange Range);

/// Every expression that a macro makes of the text of this one, itself
/// included. There are several if the macro expands its argument again.
llvm::SmallVector<const clang::Expr *, 2>
expansions(const ParsedUnit &Code, const clang::Expr &Written);

/// The text from the start of the line up to a place in a file.
llvm::StringRef lineBefore(const ParsedUnit &Code, clang::SourceLocation Where);
/// The text from a place in a file up to the line ending.
llvm::StringRef lineAfter(const ParsedUnit &Code, clang::SourceLocation Where);
/// The blanks that the line starts with.
llvm::StringRef indentation(const ParsedUnit &Code,
                            clang::SourceLocation Where);
/// One level of indentation in the function that holds At.
std::string indentationStep(const ParsedUnit &Code, const clang::Stmt &At);
llvm::StringRef lineEnding(const ParsedUnit &Code, clang::SourceLocation Where);

} // namespace cuda_tidy
