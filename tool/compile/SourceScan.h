// What a file shows without being preprocessed: enough to choose its flags.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang {
class LangOptions;
} // namespace clang

namespace cuda_tidy {

/// Signs in the text, outside comments and strings. They combine as bits.
enum SourceTrait : unsigned {
  /// Includes a CUDA header, or names its types or functions.
  UsesCuda = 1 << 0,
  /// A launch or a kernel, which only a CUDA compiler accepts.
  HasKernelCode = 1 << 1,
  HasMain = 1 << 2,
  /// `texture<>` or `surface<>`, which CUDA 12 removed.
  UsesTextureReferences = 1 << 3,
  /// Tests `__NVCC__` or `__CUDACC_VER_MAJOR__`.
  AsksForNvcc = 1 << 4,
  UsesCxx20 = 1 << 5,
  /// Includes HIP outside any `#if`: its kernels are for another platform.
  RequiresHip = 1 << 6,
  /// `__device__`, which a host compiler knows only from a header of CUDA.
  HasDeviceCode = 1 << 7,
  IncludesCuda = 1 << 8,
  /// A launch or a thread's index, which no header gives a host compiler.
  RunsKernelCode = 1 << 9,
  TestsArchitecture = 1 << 10,
};

struct IncludeDirective {
  std::string Name;
  bool IsAngled;
  /// Inside an `#if` other than the include guard.
  bool IsConditional;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Name, IsAngled, IsConditional);
  }
};

struct SourceScan {
  unsigned Traits = 0;
  std::vector<IncludeDirective> Includes;
  /// The functions defined here that launch, allocate or release on a device.
  std::vector<std::string> CudaWrappers;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Traits, Includes, CudaWrappers);
  }
};

/// Text must be followed by a NUL.
SourceScan scanSource(llvm::StringRef Text);

/// For lexing any source without preprocessing it.
const clang::LangOptions &cudaSyntax();

/// The name in the text that follows `#include`; empty if a macro gives it.
llvm::StringRef includedName(llvm::StringRef Rest);

/// A quick look, which may take in names from comments and strings.
std::vector<std::string> includedNames(llvm::StringRef Text);

/// Follows the `#if`s of a file.
class ConditionNesting {
public:
  /// Takes the word after the `#` of each directive in turn.
  void read(llvm::StringRef Directive);

  /// Inside an `#if` other than the include guard.
  bool isConditional() const { return Open > (InGuard ? 1U : 0U); }

private:
  unsigned Directives = 0, Open = 0;
  bool FirstIsCondition = false, InGuard = false;
};

} // namespace cuda_tidy
