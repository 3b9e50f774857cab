// The preprocessor's directives in one file, read without running them.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuda_tidy {

struct Directive {
  enum Kind {
    Include,
    /// `#define` or `#undef`.
    Sets,
    /// A name in a condition.
    Tests,
    /// Text that is no directive.
    Code,
    /// Something whose effect cannot be told, such as an include by a macro.
    Obscure
  };
  Kind Is;
  /// A macro, or a header with its quotes or brackets.
  std::string Name;
  /// Inside an `#if` other than the include guard.
  bool IsConditional = false;

  /// That a macro is defined, or is not. With no macro, it is any other test.
  struct Condition {
    std::string Macro;
    bool IsDefined = true;
  };
  /// For an include, all that must hold for it to be read.
  std::vector<Condition> Under = {};
};

struct FileDirectives {
  std::vector<Directive> InOrder;
  /// A second include of the file would add nothing.
  bool IsGuarded = false;
  size_t Bytes = 0;
  /// How many of the first are those of an include guard.
  size_t OfGuard = 0;

  llvm::ArrayRef<Directive> afterGuard() const {
    return llvm::ArrayRef(InOrder).drop_front(OfGuard);
  }
};

/// Text must be followed by a NUL.
FileDirectives directivesOf(llvm::StringRef Text);

} // namespace cuda_tidy
