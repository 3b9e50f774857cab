// What this machine offers: nvcc, a GPU, and a memory checker that works.
#pragma once

#include "tool/validate/Files.h"
#include "tool/validate/Process.h"

namespace cuda_tidy::validate {

struct Machine {
  /// Why no program can run here; empty if they can.
  std::string Obstacle;
  std::string Nvcc, Toolkit, Gpu, Architecture, Driver;
  /// With HMM or ATS, giving a kernel host memory is no mistake.
  bool ReadsPageableMemory = false;

  /// compute-sanitizer's path, or else why it is not used.
  std::string Sanitizer, SanitizerObstacle;
  /// Why some of its further tools are not used, by their names.
  std::map<std::string, std::string> ToolObstacles;
  /// Why guard pages are not used: empty if they are, and absent while no
  /// program has needed them.
  std::optional<std::string> GuardObstacle;
  /// Why CUDA errors are not collected; empty if they are.
  std::string ProbeObstacle;
};

/// `Nvcc` may be empty, to look for one. Builds its helpers in `Scratch`.
Machine inspectMachine(llvm::StringRef Nvcc, const ScratchFolder &Scratch);

/// Builds the program that makes mistakes on request, and returns its path.
llvm::Expected<std::string>
buildCanary(const Machine &, const std::string &Folder,
            const std::vector<std::string> &Environment);

/// A tool of the CUDA Toolkit or of the host compiler.
std::optional<std::string> findTool(const Machine &, llvm::StringRef Name);

} // namespace cuda_tidy::validate
