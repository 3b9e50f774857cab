// The names under which translation units speak of one entity.
#pragma once

#include "checks/FrontEnd.h"
#include "clang/AST/DeclCXX.h"

namespace cuda_tidy {

/// The key of a function's summary, or nothing. It names the header or the
/// folder too, since programs in one tree reuse names.
std::string sharedName(const clang::FunctionDecl &Function);
/// The key of what the implementations of a pure virtual method do.
std::string interfaceName(const clang::CXXMethodDecl &Method);
/// The key of what a member that only its class can set points to.
std::string sharedName(const clang::FieldDecl &Member);
std::string sharedName(const clang::VarDecl &Global);

/// The pure virtual method that this one overrides, if both are called with
/// the same address.
const clang::CXXMethodDecl *interfaceOf(const clang::FunctionDecl &Function);

/// How the front end looks for the units that define or call it.
FrontEnd::Declaration placeOf(const clang::FunctionDecl &Method);

} // namespace cuda_tidy
