// Clang calls itself GCC 4.2. The system's headers need that, or they would use
// what only GCC has; but a project is built by a recent GCC, and may say so.
#pragma once

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuda_tidy {

/// Outside system headers, makes `__GNUC__` the release of the GCC whose C++
/// library is in use. Flags that set the macro keep their effect.
void showGccVersionToProject(clang::Preprocessor &PP);

} // namespace cuda_tidy
