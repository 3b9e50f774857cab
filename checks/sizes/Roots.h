// The literals and names that a number is made from.
#pragma once

#include "checks/queries/CallingContexts.h"

namespace cuda_tidy {

/// Two constants are the same count if they share a root; otherwise they may be
/// equal by chance.
class Roots {
public:
  explicit Roots(const Unit &Code) : Code(Code) {}

  llvm::SmallDenseSet<clang::SourceLocation> Literals;
  llvm::SmallPtrSet<const clang::Decl *, 4> Names;

  void add(const Site &From, unsigned Depth = 0);
  void addBounds(const Site &Origin, const clang::VarDecl &Array);
  /// Those of the loops and branches around the code.
  void addConditions(const Site &Inside);

private:
  /// Something that can change, with the variables that are stored in it.
  void addStored(const clang::ValueDecl &Holder);

  const Unit &Code;
};

} // namespace cuda_tidy
