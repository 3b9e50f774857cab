// Instantiates a template with made-up arguments, once its unit is parsed.
#pragma once

#include "checks/module/Instantiator.h"

namespace clang {
class Sema;
} // namespace clang

namespace cuda_tidy {

/// For a function template, or a method of a class template. No error on the
/// way is shown or counted.
SampleInstances instantiateWithSamples(clang::Sema &S,
                                       const clang::FunctionDecl &Template);

} // namespace cuda_tidy
