// Runs the latest job for each file in the background, a few at a time.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace cuda_tidy {

class LintQueue {
public:
  using Job = std::function<void(llvm::function_ref<bool()> IsOutdated)>;

  LintQueue();
  ~LintQueue() { stop(); }

  /// Outdates the file's earlier job, be it waiting or running.
  void submit(const std::string &File, std::chrono::milliseconds Delay,
              Job Work);
  void cancel(const std::string &File);

  /// Outdates all jobs, and waits for those that run.
  void stop();

private:
  using Clock = std::chrono::steady_clock;
  struct Entry {
    uint64_t Ticket;
    Clock::time_point Due;
    /// Empty once it has started.
    Job Work;
  };

  void serve();

  std::mutex Guard;
  std::condition_variable Changed;
  std::map<std::string, Entry> Latest;
  uint64_t Tickets = 0;
  bool IsStopped = false;
  std::vector<std::thread> Threads;
};

} // namespace cuda_tidy
