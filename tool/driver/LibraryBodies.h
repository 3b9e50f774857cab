// Most of the time in a file that uses a library goes into parsing and
// instantiating bodies that the checks never read.
#pragma once

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuda_tidy {

/// Whether the parser may pass over the body that it is about to read.
bool isUnreadLibraryBody(const clang::Decl &Declaration);

/// Takes a function that Sema has just queued for instantiation. Marks its body
/// as skipped if it is a library's, and none of the user's code depends on it.
void spareLibraryBody(clang::FunctionDecl &Function, clang::Sema &S);

} // namespace cuda_tidy
