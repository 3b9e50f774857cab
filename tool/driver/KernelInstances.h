// Postpones the later instances of a kernel template until the checks ask for
// them; see checks/engine/Instances.h.
#pragma once

#include "tool/driver/Compiler.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy {

class KernelInstances {
public:
  explicit KernelInstances(Compiler &Clang) : Clang(Clang) {}

  /// Takes a function that Sema has just queued for instantiation.
  void postponeIfLate(clang::FunctionDecl &Function);

  /// Ends the parse, and lets the checks have what is postponed. What they
  /// instantiate themselves is made at once.
  void offerToChecks();

  /// The instances that this parse has added, postponed or not.
  llvm::ArrayRef<clang::Decl *> added() const { return Added.getArrayRef(); }

private:
  void loadPrecompiled();

  Compiler &Clang;
  std::optional<std::vector<clang::Decl *>> Precompiled;
  llvm::SetVector<clang::Decl *> Added;
  /// The templates that have their first instance.
  llvm::DenseSet<const clang::Decl *> Begun;
  bool IsParsed = false;
};

} // namespace cuda_tidy
