// Collects the CUDA errors of a program without editing its source, and tells
// those that it handles from those that it ignores.
#pragma once

#include "tool/validate/Files.h"
#include "tool/validate/Process.h"

namespace cuda_tidy::validate {

struct CudaError {
  /// Tells one failing call in the source from another.
  std::string Site;
  std::string Function, Name;
  /// An error is only looked into if the run was right in all else.
  enum Fate { Unexamined, Handled, Ignored, Fatal } Outcome = Unexamined;
};

struct ProbedRun : Completion {
  bool HadProbe = false;
  /// It called cudaMalloc; and a buffer got no guard pages when it should have.
  bool Allocates = false, LackedGuards = false;
  /// The first source of device memory that guard pages cannot serve.
  std::string OtherAllocator;
  std::vector<CudaError> Errors;
  uint64_t RuntimeCalls = 0;
};

/// Builds the probe in `Folder`. Returns the environment setting under which
/// builds link it in.
llvm::Expected<std::string> buildProbe(const std::string &Nvcc,
                                       const std::string &Folder);

llvm::Expected<ProbedRun> runProbed(Command, const std::string &LogPath);

/// Decides the fate of the errors of `Run`, up to the first that is a failure.
/// It runs the program again while the failing call returns another status: a
/// program that then does just the same has ignored the error.
llvm::Error examineErrors(ProbedRun &Run, const Command &,
                          const std::string &LogPath, bool OutputIsKnownRight);

} // namespace cuda_tidy::validate
