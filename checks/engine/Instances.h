// A kernel template can have dozens of instances in one file. The first is run
// like any kernel. The others are made when a launch reaches them, and are run
// on their own only if none does. Once one is too large to follow, the file is
// partial, and the rest are not worth making.
#pragma once

#include "clang/AST/Decl.h"

namespace cuda_tidy {

class Instances {
public:
  static bool isPostponed(const clang::FunctionDecl &Function);

  /// Has a postponed kernel instantiated. If its template was given up, reports
  /// it as skipped instead, and returns false.
  bool admit(const clang::FunctionDecl &Kernel);

  void noteTooLarge(const clang::FunctionDecl &Kernel) {
    TooLarge.insert(Kernel.getTemplateInstantiationPattern());
  }
  /// Whether an instance of the same template was.
  bool mayBeTooLarge(const clang::FunctionDecl &Kernel) const {
    return TooLarge.contains(Kernel.getTemplateInstantiationPattern());
  }

  /// For a function that is about to be run on its own. Once the file has cost
  /// too much, only the first instance of a template is; any other is reported
  /// as skipped.
  bool mayRun(const clang::FunctionDecl &Definition, bool IsFileTooCostly);

  bool MayGiveUp = false;
  /// The postponed kernels that a launch has gone through whole.
  llvm::SmallPtrSet<const clang::FunctionDecl *, 8> Followed;

private:
  llvm::SmallPtrSet<const clang::FunctionDecl *, 2> TooLarge;
  /// By the location of their template, which instances share.
  llvm::DenseMap<clang::SourceLocation, const clang::FunctionDecl *> First;
};

} // namespace cuda_tidy
