// The statements that OpenACC or OpenMP move to the device, or in which they
// replace host pointers with device pointers.
#pragma once

#include "clang/AST/Stmt.h"
#include "clang/Lex/Preprocessor.h"

namespace cuda_tidy {

/// The directives are read from the text, because the compiler that obeys them
/// is seldom the one whose flags the file is parsed with.
class Offloading {
public:
  Offloading() = default;
  Offloading(clang::Preprocessor &PP, const clang::Stmt &Body);

  bool covers(const clang::Stmt &Node) const;

private:
  void search(clang::Preprocessor &PP, const clang::Stmt &Parent);

  const clang::SourceManager *Sources = nullptr;
  llvm::SmallVector<clang::SourceRange, 0> Governed;
};

} // namespace cuda_tidy
