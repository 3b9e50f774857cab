// What the driver needs to know of a unit's functions, apart from the checks.
#pragma once

#include "tool/driver/Compiler.h"
#include "clang/AST/ASTMutationListener.h"

namespace cuda_tidy {

class FunctionIndex : public clang::ASTMutationListener {
public:
  void DeclarationMarkedUsed(const clang::Decl *D) override;

  /// Fills in the functions that the unit calls and defines for others, and the
  /// function around each of its findings.
  void describe(llvm::ArrayRef<clang::Decl *> UserCode, Compiler &Clang);

private:
  void collect(const clang::Decl &D);
  void nameFindings(Compiler &Clang) const;

  std::vector<const clang::FunctionDecl *> Used, Definitions;
};

} // namespace cuda_tidy
