// How the checks ask the parser for instances of a template. Stock clang-tidy
// has put its parser away by then, and installs none.
#pragma once

#include <array>
#include <functional>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuda_tidy {

/// Two instances whose sample arguments all differ, types in their sizes too.
/// Both are null unless both compile.
using SampleInstances = std::array<const clang::FunctionDecl *, 2>;
using Instantiator =
    std::function<SampleInstances(const clang::FunctionDecl &Template)>;

/// That of the unit being analysed on this thread. It may be empty.
inline Instantiator &currentInstantiator() {
  static thread_local Instantiator Current;
  return Current;
}

} // namespace cuda_tidy
