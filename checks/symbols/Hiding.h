// Declarations that hide a device variable.
#pragma once

#include "checks/queries/Check.h"
#include "checks/symbols/Mentions.h"

namespace cuda_tidy {

/// The device variable that the name of a local, a parameter or a member would
/// mean without it; null if it would mean anything else.
const clang::VarDecl *hiddenBy(const Unit &Code, const clang::ValueDecl &Inner);

struct Hiding {
  const clang::VarDecl &Inner;
  const clang::VarDecl &Global;
  const clang::FunctionDecl &In;
};

/// The parameters and locals of device code that hide a device variable, in
/// templates and in their instances.
std::vector<Hiding> hidings(const Unit &Code);

/// "the parameter 'x' hides a device variable".
std::string describe(const Hiding &Found);

/// Whether the argument is the whole variable: its value, or a decayed array.
bool isVariable(const clang::Expr &Argument, const clang::VarDecl &Global);

} // namespace cuda_tidy
