// Most of the time in a file that uses Thrust goes into instantiating bodies
// that the checks never read.
#pragma once

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuda_tidy {

/// Takes a function that Sema has just queued for instantiation. Marks its body
/// as skipped if it is a library's, and none of the user's code depends on it.
void spareLibraryBody(clang::FunctionDecl &Function, clang::Sema &S);

} // namespace cuda_tidy
