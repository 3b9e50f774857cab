// Tells whether one pass over a CUDA unit is enough. The device pass parses the
// host's code too, so it is enough if `__CUDA_ARCH__` changes only what the
// device runs.
#pragma once

#include "tool/driver/Preamble.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuda_tidy {

class PassWatcher {
public:
  /// The result must be added to PP. Over may be null.
  std::unique_ptr<clang::PPCallbacks> watch(clang::Preprocessor &PP,
                                            const Preamble *Over);

  /// Takes the user's function definitions, once they are parsed.
  void excuseDeviceCode(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

  bool needsOtherPass() const {
    return IsKnownToDiffer || !Differences.empty();
  }

  /// Leaves in a preamble what its users must go on from.
  void describe(Preamble &Made) const;

private:
  class Callbacks;

  /// Code that is not the same in both passes.
  struct Difference {
    clang::SourceLocation Place;
    /// It defines functions for the device, and nothing else.
    bool IsDeviceFunctions;
  };

  bool callsHelper(const clang::FunctionDecl &Caller) const;

  clang::Preprocessor *PP = nullptr;
  /// The macros, and the functions for both sides, whose meaning follows from
  /// `__CUDA_ARCH__`.
  llvm::StringSet<> Macros, Helpers;
  std::vector<Difference> Differences;
  bool IsKnownToDiffer = false;
};

} // namespace cuda_tidy
