// What names mean at a place, and how to name things there.
#pragma once

#include "checks/syntax/ParsedUnit.h"

namespace cuda_tidy {

/// The variables, functions and types that an unqualified name finds at At.
llvm::SmallVector<const clang::NamedDecl *, 2>
lookupAt(const ParsedUnit &Code, llvm::StringRef Name, const clang::Stmt &At);

/// The least qualified name that finds the entity at At. There is none if it
/// is declared later, or is a local that is hidden or out of scope.
std::optional<std::string> nameAt(const ParsedUnit &Code,
                                  const clang::NamedDecl &Entity,
                                  const clang::Stmt &At);

/// Whether the text of the expression would name the same things at At.
bool meansSameAt(const ParsedUnit &Code, const clang::Expr &Moved,
                 const clang::Stmt &At);

/// The type as it can be written at At, before a name. In a template that is
/// the parameter, such as `T`. Editor::typeOf() also serves where this fails.
std::optional<std::string>
spellType(const ParsedUnit &Code, clang::QualType Type, const clang::Stmt &At);

} // namespace cuda_tidy
