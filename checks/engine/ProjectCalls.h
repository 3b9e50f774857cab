// The entries of functions that the project's options and model files describe.
#pragma once

#include "checks/ir/Settings.h"
#include "checks/syntax/ApiCalls.h"

namespace cuda_tidy {

/// The entry that a model file has for it, of the project or built in; or null.
/// A project's model that fits no function of its name is a compile error.
const api::Function *describedEntry(const clang::FunctionDecl &Callee,
                                    const Settings &Options);

/// Where a class that a model file calls a container keeps its elements.
std::optional<Space> describedContainer(const clang::CXXRecordDecl &Class,
                                        const Settings &Options);

} // namespace cuda_tidy
