#include "tool/clangd/LintQueue.h"
#include <unistd.h>
#include <utility>

namespace cuda_tidy {

LintQueue::LintQueue() {
  // So that one slow file does not hold up the file that is being edited.
  constexpr int AtOnce = 2;
  for (int I = 0; I < AtOnce; ++I)
    Threads.emplace_back([this] { serve(); });
}

void LintQueue::submit(const std::string &File, std::chrono::milliseconds Delay,
                       Job Work) {
  std::lock_guard Lock(Guard);
  Latest[File] = {++Tickets, Clock::now() + Delay, std::move(Work)};
  Changed.notify_all();
}

void LintQueue::cancel(const std::string &File) {
  std::lock_guard Lock(Guard);
  Latest.erase(File);
}

void LintQueue::stop() {
  {
    std::lock_guard Lock(Guard);
    IsStopped = true;
    Latest.clear();
    Changed.notify_all();
  }
  for (std::thread &Each : std::exchange(Threads, {}))
    Each.join();
}

void LintQueue::serve() {
  // On Linux this holds for the thread and its children: clangd goes first.
  std::ignore = nice(5);
  std::unique_lock Lock(Guard);
  while (!IsStopped) {
    // The newest job is for the file that the user is looking at.
    auto Next = Latest.end();
    Clock::time_point Now = Clock::now(), Wake = Now + std::chrono::hours(1);
    for (auto It = Latest.begin(); It != Latest.end(); ++It) {
      const Entry &E = It->second;
      if (E.Work && E.Due > Now)
        Wake = std::min(Wake, E.Due);
      else if (E.Work &&
               (Next == Latest.end() || E.Ticket > Next->second.Ticket))
        Next = It;
    }
    if (Next == Latest.end()) {
      Changed.wait_until(Lock, Wake);
      continue;
    }
    Job Work = std::exchange(Next->second.Work, nullptr);
    auto IsOutdated = [this, File = Next->first, Own = Next->second.Ticket] {
      std::lock_guard Lock(Guard);
      auto Found = Latest.find(File);
      return Found == Latest.end() || Found->second.Ticket != Own;
    };
    Lock.unlock();
    Work(IsOutdated);
    Lock.lock();
  }
}

} // namespace cuda_tidy
