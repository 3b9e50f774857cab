// What a fix must know before it changes a declaration.
#pragma once

#include "checks/syntax/ParsedUnit.h"

namespace cuda_tidy {

/// Whether only the main file declares it.
bool isDeclaredOnlyHere(const ParsedUnit &Code, const clang::NamedDecl &Entity);

/// Whether no other file can use the function or global: only the main file
/// declares it, and it has internal linkage or the file is a whole program.
bool allUsesInView(const ParsedUnit &Code, const clang::NamedDecl &Entity);

/// Every call, launch and construction of the function, in all instances of its
/// template. Nothing unless allUsesInView() and these are its only uses: it is
/// not virtual, its address is not taken, no unresolved call may mean it.
std::optional<std::vector<const clang::Expr *>>
allCalls(const ParsedUnit &Code, const clang::FunctionDecl &Function);

/// The argument for the parameter in one of allCalls(). It may be a default.
const clang::Expr *argumentFor(const clang::Expr &Call,
                               const clang::ParmVarDecl &Parameter);

/// The parameter in each declaration that the user wrote of its function.
llvm::SmallVector<const clang::ParmVarDecl *, 2>
writtenDeclarations(const clang::ParmVarDecl &Parameter);

} // namespace cuda_tidy
