// Types, names and constants as a driver outside the function must spell them.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/AST/Expr.h"
#include <optional>
#include <string>

namespace cuda_tidy {

std::string spellGlobally(const clang::ASTContext &AST, clang::QualType Type);
/// With its template arguments. Nothing if one of those has no name.
std::optional<std::string> spellGlobally(const clang::FunctionDecl &Function);

/// The argument's value, if it is a constant struct of numbers.
std::optional<std::string> spellConstant(const clang::ASTContext &AST,
                                         const clang::Expr &Argument);

/// Whether memory of that type can be made up: it holds numbers alone.
bool isPlainData(clang::QualType Type);
/// The one arithmetic type that all of it consists of; else null.
clang::QualType scalarOf(clang::QualType Type);

bool isStream(clang::QualType Type);
/// A texture or surface object, which is an integer by its type.
bool isTexture(clang::QualType Type);

} // namespace cuda_tidy
