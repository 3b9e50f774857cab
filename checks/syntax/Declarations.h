// Where functions run and where variables live, in either of Clang's passes.
#pragma once

#include "checks/syntax/ApiCalls.h"
#include "clang/Lex/Preprocessor.h"

namespace cuda_tidy {

class Declarations {
public:
  Declarations(clang::ASTContext &AST, clang::Preprocessor &PP)
      : AST(AST), PP(PP) {}

  /// Whether the body, as this pass parsed it, is what the host runs. False for
  /// device code, and in the device pass for a body that tests __CUDA_ARCH__.
  bool runsOnHost(const clang::FunctionDecl &Function) const;
  /// Likewise for the device: kernels, __device__ and __host__ __device__.
  bool runsOnDevice(const clang::FunctionDecl &Function) const;

  /// Whether the function is compiled for that side, whatever this pass saw of
  /// its body. A constexpr function is compiled for both.
  static bool isForHost(const clang::FunctionDecl &Function);
  static bool isForDevice(const clang::FunctionDecl &Function);
  /// Likewise, but only if a qualifier says so.
  static bool isDeclaredForDevice(const clang::FunctionDecl &Function);
  /// Whether Clang's other pass may see another body.
  bool differsBetweenPasses(const clang::FunctionDecl &Function) const;

  /// Symbol for a variable that the user declared __device__ or __constant__,
  /// Managed for __managed__, Unknown for __shared__ and for a constant that
  /// both sides can read, else Pageable.
  Space spaceOf(const clang::VarDecl &Variable) const;

  /// Whether a compile error may have removed or mangled part of the body.
  bool isDamaged(const clang::FunctionDecl &Function) const;
  /// Clang drops an initializer that it cannot parse, and leaves no other
  /// trace.
  static bool lostInitializer(const clang::VarDecl &Declared);

private:
  Space spaceOfStatic(const clang::VarDecl &Variable) const;
  bool usesArchitectureMacro(clang::SourceRange Range) const;
  bool overlapsArchitectureTest(clang::SourceRange Range) const;

  clang::ASTContext &AST;
  clang::Preprocessor &PP;
  mutable llvm::DenseMap<const clang::Decl *, bool> Differs, Damaged;
  mutable llvm::DenseMap<const clang::Decl *, Space> Spaces;
  /// The offsets from each `#if` on __CUDA_ARCH__ to its `#endif`.
  mutable llvm::DenseMap<clang::FileID,
                         std::vector<std::pair<unsigned, unsigned>>>
      ArchitectureTests;
};

} // namespace cuda_tidy
