// Walks over the syntax tree, and what a single node names.
#pragma once

#include "checks/syntax/ParsedUnit.h"

namespace cuda_tidy {

/// Calls Visit on Top and all below it, parents first, lambda bodies included.
void forEachNode(const clang::Stmt *Top,
                 llvm::function_ref<void(const clang::Stmt &)> Visit);

bool anyNode(const clang::Stmt *Top,
             llvm::function_ref<bool(const clang::Stmt &)> Matches);

/// Whether Inner is Outer or lies below it, in the same function.
bool contains(const ParsedUnit &Code, const clang::Stmt &Outer,
              const clang::Stmt &Inner);

/// What the node names, if it is a name or a member access.
const clang::ValueDecl *entityOf(const clang::Stmt &Node);

bool mentions(const clang::Stmt *Top, const clang::ValueDecl &Entity);

/// The statement that declares a local; null for other variables.
const clang::DeclStmt *declarationOf(const clang::VarDecl &Local);

/// The parent, past parentheses and nodes that have no text of their own.
const clang::Stmt *writtenParent(const ParsedUnit &Code,
                                 const clang::Stmt &Child);
/// Likewise, and past casts too.
const clang::Stmt *parentPastCasts(const ParsedUnit &Code,
                                   const clang::Stmt &Child);

/// Whether they are the same text, if need be in two instances of a template.
bool isSameText(const clang::Stmt *One, const clang::Stmt *Other);

/// The variable that the expression names, apart from implicit casts.
const clang::VarDecl *namedVariable(const clang::Expr &Written);

/// Whether it is a __device__, __constant__ or __managed__ variable.
bool isSymbol(const ParsedUnit &Code, const clang::VarDecl &Variable);

/// Whether the variable keeps the value that it starts with.
bool isStable(const ParsedUnit &Code, const clang::VarDecl &Variable);

/// The operand of `&`, past casts; null for any other expression.
const clang::Expr *addressed(const clang::Expr &Pointer);

std::optional<int64_t> constantValue(const clang::ASTContext &AST,
                                     const clang::Expr &Number);
/// Whether they are the same expression, wherever each is written.
bool isSameValue(const ParsedUnit &Code, const clang::Expr &One,
                 const clang::Expr &Other);

/// The function around a lambda or a local class.
const clang::FunctionDecl *outerFunction(const clang::FunctionDecl &Inner);
/// The lambda whose call operator this is; null for other functions.
const clang::LambdaExpr *lambdaOf(const clang::FunctionDecl &Function);

} // namespace cuda_tidy
