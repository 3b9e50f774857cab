// Runs each job in a process of its own, so that a crash or a hang inside Clang
// costs only that job. The processes are forked: they start at once and see
// all of the parent's data. The parent must therefore have a single thread.
#pragma once

#include "llvm/Support/Error.h"
#include <deque>
#include <functional>
#include <string>

namespace cuda_tidy {

class Workers {
public:
  Workers(unsigned Count, unsigned TimeoutSeconds, bool ShowsProgress)
      : Count(Count), TimeoutSeconds(TimeoutSeconds),
        ShowsProgress(ShowsProgress) {}

  struct Job {
    /// Called in a child.
    std::function<std::string()> Work;
    /// Called in this process, with what Work returned or the reason why it did
    /// not return. It may add jobs.
    std::function<void(llvm::Expected<std::string>)> Done;
    /// Other jobs wait for it, so it goes first. Progress leaves it out.
    bool IsGroundwork = false;
  };
  void add(Job Next);

  /// Returns when no job is left. Foreseen is how many there will be in all.
  void run(llvm::StringRef Activity, size_t Foreseen);

private:
  unsigned Count, TimeoutSeconds;
  bool ShowsProgress;
  std::deque<Job> Waiting;
  size_t Added = 0;
};

} // namespace cuda_tidy
