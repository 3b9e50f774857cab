// Builds and runs versions of programs. Safe to use from many threads.
#pragma once

#include "tool/validate/Coverage.h"
#include "tool/validate/Evidence.h"
#include "tool/validate/Sanitizer.h"
#include <condition_variable>
#include <mutex>

namespace cuda_tidy::validate {

struct LabOptions {
  std::string Nvcc;
  unsigned Jobs = 1, GpuJobs = 1, Seconds = 0;
  size_t MaxOutput = 0;
  bool UseSanitizer = true, UseGuardPages = true;
};

/// A counting semaphore, for use with std::scoped_lock.
class Slots {
public:
  explicit Slots(unsigned Count) : Free(Count) {}
  void lock();
  void unlock();

private:
  std::mutex Lock;
  std::condition_variable Freed;
  unsigned Free;
};

class Lab {
public:
  Lab(LabOptions, ScratchFolder);

  const Machine &machine() const { return Host; }

  /// An error is the harness's own trouble, never the program's.
  llvm::Expected<Evidence> examine(const Program &, const Tree &Files,
                                   llvm::ArrayRef<std::string> ToolsLeftOut);

  /// Whether a tool of compute-sanitizer finds anything, however the run ends.
  llvm::Expected<bool> complains(const Program &, const Tree &Files,
                                 const SanitizerTool &);

  /// Runs the fixed program with line counters.
  llvm::Expected<Coverage> cover(const Program &);

private:
  struct Built;
  llvm::Expected<Built> build(const Program &, const Tree &Files,
                              std::vector<std::string> Environment);
  llvm::Expected<std::string> runUnder(const SanitizerTool &, const Program &,
                                       const Built &) const;
  bool hasGuardPages();

  LabOptions Options;
  ScratchFolder Helpers;
  Machine Host;
  std::vector<std::string> ProbeEnvironment;
  Slots Builds, Runs;
  std::once_flag GuardsTried;
};

} // namespace cuda_tidy::validate
