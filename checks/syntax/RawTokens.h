// The source as it is written, for what the AST does not record.
#pragma once

#include "clang/Lex/Preprocessor.h"

namespace cuda_tidy {

clang::CharSourceRange wholeFile(const clang::SourceManager &Sources,
                                 clang::FileID File);

/// Whether Test holds for a token of the range, which lies in one file. The
/// text is not preprocessed: it includes directives and skipped branches.
bool anyRawToken(const clang::Preprocessor &PP, clang::CharSourceRange Range,
                 llvm::function_ref<bool(const clang::Token &)> Test);

/// Whether Test holds for an identifier in the range, or in a macro that the
/// range uses. It is given the macro that the identifier names there, or null.
bool anyIdentifier(
    clang::Preprocessor &PP, clang::SourceRange Range,
    llvm::function_ref<bool(llvm::StringRef, const clang::MacroInfo *)> Test);

} // namespace cuda_tidy
