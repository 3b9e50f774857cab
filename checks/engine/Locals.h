// How a function uses its own scalar variables.
#pragma once

#include "clang/Analysis/CFG.h"

namespace cuda_tidy {

class FlowGraph;

/// Whether some path from the start of the block uses the variable before it
/// assigns to it.
bool isLiveAt(const clang::CFGBlock *Start, const clang::VarDecl &Variable);

class Locals {
public:
  Locals() = default;
  Locals(const FlowGraph &Graph, const clang::FunctionDecl &Function);

  /// It is only read, and each read sees the value that it was last declared
  /// with. It then needs no place in the store.
  bool isFixed(const clang::Decl *Variable) const {
    return Known.lookup(Variable).IsFixed;
  }
  /// Nothing can read what it holds at the start of the block.
  bool isDeadAt(const clang::CFGBlock &Start,
                const clang::Decl *Variable) const;

private:
  void declare(const clang::VarDecl &Variable, unsigned Block, bool IsSet);

  struct Local {
    unsigned DeclaredIn = 0;
    bool IsFixed = false;
    /// No pointer or reference leads to it.
    bool IsOnlyNamed = false;
  };
  llvm::DenseMap<const clang::Decl *, Local> Known;
  mutable llvm::DenseMap<
      std::pair<const clang::CFGBlock *, const clang::Decl *>, bool>
      Dead;
};

} // namespace cuda_tidy
