// Where in a project a function may be defined, going by the text. The answers
// err towards yes: they only choose the units that are worth parsing.
#pragma once

#include "tool/compile/Outline.h"

namespace cuda_tidy {

class Definitions {
public:
  /// Any file is taken to see the macros of all, so that each is expanded once.
  Definitions(const llvm::StringMap<const FileOutline *> &Files,
              const FileOutline &CommandLines);

  struct Place {
    std::string File;
    bool IsConditional;
  };
  std::vector<const Place *> of(llvm::StringRef Name) const;

private:
  /// What the macros can make of some words.
  struct Expansion {
    llvm::StringSet<> Words;
    /// Those that may name a definition.
    llvm::StringSet<> Names;
    bool HasHeads = false, Pastes = false;
  };
  struct Stretch {
    Place At;
    const FileOutline::Part *Code;
    Expansion OfHeads, OfOuter;

    bool mayBeHead(llvm::StringRef Word) const;
  };

  Expansion expand(std::vector<llvm::StringRef> Words) const;

  llvm::StringMap<std::vector<const FileOutline::Part *>> Macros;
  std::vector<Stretch> Stretches;
};

} // namespace cuda_tidy
