// AST matchers for CUDA code, and functions that run them on the user's code.
//
// Clang's hasParent and hasAncestor build a map of the whole translation unit,
// and MatchFinder::matchAST walks all of it; both read every system header.
// The matchers here ask the Syntax index instead.
#pragma once

#include "checks/syntax/Evaluation.h"
#include "clang/ASTMatchers/ASTMatchers.h"

namespace cuda_tidy {

using clang::ast_matchers::BoundNodes;
using clang::ast_matchers::DeclarationMatcher;
using clang::ast_matchers::StatementMatcher;
using MatchList = llvm::SmallVector<BoundNodes, 1>;

// Running a matcher. A null node matches nothing.

std::optional<BoundNodes> matchNode(const StatementMatcher &Pattern,
                                    const clang::Stmt *Node,
                                    clang::ASTContext &AST);

inline bool isMatch(const StatementMatcher &Pattern, const clang::Stmt *Node,
                    clang::ASTContext &AST) {
  return matchNode(Pattern, Node, AST).has_value();
}

/// What the pattern binds to Id; null if the node does not match.
template <class T>
const T *selectNode(llvm::StringRef Id, const StatementMatcher &Pattern,
                    const clang::Stmt *Node, clang::ASTContext &AST) {
  std::optional<BoundNodes> Found = matchNode(Pattern, Node, AST);
  return Found ? Found->getNodeAs<T>(Id) : nullptr;
}

/// Whether Top or a node below it matches.
bool hasMatch(const StatementMatcher &Pattern, const clang::Stmt *Top,
              clang::ASTContext &AST);

/// The matches at Top and below it, parents first. The pattern must bind a
/// node.
MatchList allMatches(const StatementMatcher &Pattern, const clang::Stmt *Top,
                     clang::ASTContext &AST);

/// The matches among a list of the Syntax index, in its order.
MatchList matchAmong(const DeclarationMatcher &Pattern,
                     llvm::ArrayRef<const clang::FunctionDecl *> Functions,
                     clang::ASTContext &AST);
MatchList matchAmong(const DeclarationMatcher &Pattern,
                     llvm::ArrayRef<const clang::VarDecl *> Variables,
                     clang::ASTContext &AST);

// Moving through the tree.

/// The node or one below it. Unlike hasDescendant, it does not enter types.
StatementMatcher hasNode(const StatementMatcher &Inner);
/// Likewise, with a match for each such node. Inner must bind a node.
StatementMatcher eachNode(const StatementMatcher &Inner);
/// A match for each of the function's own parameters and locals.
clang::ast_matchers::internal::Matcher<clang::FunctionDecl>
eachVariable(const DeclarationMatcher &Inner);

AST_MATCHER_P2(clang::Stmt, hasDirectParent, const ParsedUnit *, Code,
               StatementMatcher, Inner) {
  const clang::Stmt *Parent = Code->Index.parent(&Node);
  return Parent && Inner.matches(*Parent, Finder, Builder);
}

/// The parent, past parentheses and nodes that have no text of their own.
AST_MATCHER_P2(clang::Stmt, hasWrittenParent, const ParsedUnit *, Code,
               StatementMatcher, Inner) {
  const clang::Stmt *Parent = writtenParent(*Code, Node);
  return Parent && Inner.matches(*Parent, Finder, Builder);
}

/// An argument of the call, as it stands or through a constructor.
StatementMatcher isPassedTo(const ParsedUnit *Code,
                            const StatementMatcher &Call);

AST_MATCHER_P2(clang::Stmt, isWithin, const ParsedUnit *, Code,
               const clang::Stmt *, Outer) {
  return contains(*Code, *Outer, Node);
}

// Calls of CUDA and of the other libraries in the API table.

AST_MATCHER(clang::CallExpr, isApiCall) { return api::match(Node).has_value(); }

AST_MATCHER(clang::CallExpr, isCudaCall) {
  std::optional<api::Call> Call = api::match(Node);
  return Call && Call->Entry->IsCuda;
}

AST_MATCHER_P(clang::CallExpr, performs, api::Action, Action) {
  std::optional<api::Call> Call = api::match(Node);
  return Call && Call->Entry->Does == Action;
}

/// The argument with this role, which may be a default argument.
AST_MATCHER_P2(clang::CallExpr, hasArgumentFor, api::Role, Role,
               StatementMatcher, Inner) {
  std::optional<api::Call> Call = api::match(Node);
  const clang::Expr *Argument = Call ? Call->argument(Role) : nullptr;
  return Argument && Inner.matches(*Argument, Finder, Builder);
}

AST_MATCHER(clang::CallExpr, isAtomicCall) { return api::isAtomic(Node); }

/// A cudaMemcpyKind as written, whatever it converts to.
AST_MATCHER(clang::Expr, isCopyKind) { return api::isCopyKind(Node); }

AST_MATCHER(clang::QualType, isStatus) { return api::isStatus(Node); }
AST_MATCHER(clang::QualType, isRuntimeStatus) {
  return api::isRuntimeStatus(Node);
}

// Declarations.

/// A __device__, __constant__ or __managed__ variable.
AST_MATCHER_P(clang::VarDecl, isDeviceVariable, const ParsedUnit *, Code) {
  return isSymbol(*Code, Node);
}

/// A function with __global__ or __device__.
AST_MATCHER(clang::FunctionDecl, isDeviceCode) {
  return Declarations::isDeclaredForDevice(Node);
}

AST_MATCHER_P(clang::FunctionDecl, runsOnHost, const ParsedUnit *, Code) {
  return Code->Declared.runsOnHost(Node);
}

AST_MATCHER_P(clang::Decl, isUserCode, const ParsedUnit *, Code) {
  return Code->Index.isUserCode(Node);
}

/// Any declaration of the entity.
AST_MATCHER_P(clang::Decl, isEntity, const clang::Decl *, Entity) {
  return clang::declaresSameEntity(&Node, Entity);
}

AST_MATCHER(clang::FunctionDecl, isTrivialFunction) { return Node.isTrivial(); }

// Statements and expressions.

/// One of the declarations of the statement.
AST_MATCHER_P(clang::DeclStmt, declares, DeclarationMatcher, Inner) {
  return clang::ast_matchers::internal::matchesFirstInPointerRange(
             Inner, Node.decl_begin(), Node.decl_end(), Finder, Builder) !=
         Node.decl_end();
}

/// A name or a member access.
AST_MATCHER_P(clang::Stmt, names, DeclarationMatcher, Inner) {
  const clang::ValueDecl *Entity = entityOf(Node);
  return Entity && Inner.matches(*Entity, Finder, Builder);
}

/// The name of a variable, apart from parentheses and implicit casts.
AST_MATCHER_P(clang::Expr, namesVariable, DeclarationMatcher, Inner) {
  const clang::VarDecl *Variable = namedVariable(Node);
  return Variable && Inner.matches(*Variable, Finder, Builder);
}

/// `&Inner`, apart from parentheses and casts.
AST_MATCHER_P(clang::Expr, isAddressOf, StatementMatcher, Inner) {
  const clang::Expr *Lvalue = addressed(Node);
  return Lvalue && Inner.matches(*Lvalue, Finder, Builder);
}

AST_MATCHER_P(clang::Expr, evaluatesTo, int64_t, Number) {
  return constantValue(Finder->getASTContext(), Node) == Number;
}

AST_MATCHER(clang::Expr, isEvaluatable) {
  return !Node.isValueDependent() &&
         Node.isEvaluatable(Finder->getASTContext());
}

AST_MATCHER_P(clang::Expr, isDiscardedValue, const ParsedUnit *, Code) {
  return isDiscarded(*Code, Node);
}

} // namespace cuda_tidy
