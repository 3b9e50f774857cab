// Turns the user's files into programs before and after their fixes.
#pragma once

#include "tool/validate/Program.h"

namespace cuda_tidy::validate {

struct PrepareOptions {
  std::vector<std::string> Inputs, Flags;
  /// cuda-tidy and its own options.
  std::vector<std::string> Linter;
  /// The user's repair, to be judged in place of the linter's.
  std::string After;
  std::string BuildCommand, RunCommand, ExpectedFile, InputFile;
  std::vector<std::string> Arguments, Data;
  unsigned Jobs = 1;
  /// `-p`: a build folder or its compile_commands.json.
  std::string Database;
  /// Judge by drivers even where there is a main(); and where to keep them.
  bool UseDrivers = false;
  std::string DriverFolder;
  /// What BuildCommand runs, if it repeats a CMake build.
  std::optional<File> BuildScript;
};

/// Leaves out programs with no finding. One that cannot be linted comes back
/// with its Problem set; only bad usage is an error.
llvm::Expected<std::vector<Program>> prepare(PrepareOptions);

} // namespace cuda_tidy::validate
