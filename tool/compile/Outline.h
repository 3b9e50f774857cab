// What the text of a file shows of the functions that it defines and calls.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace cuda_tidy {

/// Words of one file, outside comments and strings.
struct FileOutline {
  struct Part {
    /// Those that stand where the name of a function definition would.
    llvm::StringSet<> Heads;
    /// Those outside the bodies of functions. True for one that a macro may
    /// make a function of: an argument or a replacement that is no call.
    llvm::StringMap<bool> Outer;
    bool Pastes = false;

    template <class Visitor> void members(Visitor &Visit) {
      Visit(Heads, Outer, Pastes);
    }
  };
  /// The code outside any `#if` but the include guard, and the rest.
  Part Always, Conditional;
  /// The most likely name of each function that it defines for other files,
  /// with the classes that qualify it. The empty word stands for none.
  llvm::StringMap<llvm::StringSet<>> Functions;
  /// The name of each that it only declares, outside classes.
  llvm::StringSet<> Declared;
  /// The replacements of each macro.
  llvm::StringMap<Part> Macros;
  /// Without their folders.
  llvm::StringSet<> IncludedNames;
  bool IncludesByMacro = false;

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Always, Conditional, Functions, Declared, Macros, IncludedNames,
          IncludesByMacro);
  }
};

/// Text must be followed by a NUL.
FileOutline outlineOf(llvm::StringRef Text);

struct FileWords {
  struct Count {
    /// In code, or in the replacement of a macro.
    unsigned Anywhere = 0;
    /// Once or more in such a replacement, or in the body of a function.
    bool IsInBody = false;
  };
  llvm::StringMap<Count> Counts;
  bool Pastes = false;
};

/// Text must be followed by a NUL.
FileWords wordsOf(llvm::StringRef Text);

/// Whether `##` can make Name of two or more words.
bool canPaste(llvm::StringRef Name,
              llvm::function_ref<bool(llvm::StringRef)> IsWord);

} // namespace cuda_tidy
