// The small languages inside a model file: arguments, counts and name patterns.
#pragma once

#include "checks/models/Model.h"

namespace cuda_tidy::api {

/// What one function's `Arguments` and `Sets` say.
struct Signature {
  decltype(Function::Arguments) Arguments;
  /// Of the arguments; empty for one without.
  llvm::SmallVector<llvm::StringRef, 6> Names;
  Model More;
};

/// These two keep their counts and names in Owner. Arguments come first.
llvm::Error parseArguments(llvm::StringRef Text, Library &Owner,
                           Signature &Into);
llvm::Error parseSets(llvm::StringRef Text, Library &Owner, Signature &Into);

/// Names are separated by blanks, and `a{b,c}` stands for `ab ac`.
llvm::Expected<std::vector<std::string>> expandNames(llvm::StringRef Patterns);

} // namespace cuda_tidy::api
