// Runs another program, with its input and output in memory.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cuda_tidy {

struct Completed {
  /// Negative if a signal ended the program.
  int Status;
  std::string Output, Complaints;
};

/// Command starts with the program's path. The program is ended early if
/// IsUnwanted, which is asked now and then, says so.
llvm::Expected<Completed>
runProgram(llvm::ArrayRef<std::string> Command, llvm::StringRef Input = {},
           llvm::function_ref<bool()> IsUnwanted = nullptr);

/// What git prints in Folder, or its complaint as the error.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments);

} // namespace cuda_tidy
