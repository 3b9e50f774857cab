#include "tool/driver/Workers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

struct Child {
  pid_t Process;
  int Pipe;
  std::string Output;
  Workers::Job Doing;
};

/// A parse fills tens of megabytes once. With small pages, the faults alone
/// take a tenth of its time.
void growHeapInHugePages() {
  if (LLVM_ADDRESS_SANITIZER_BUILD)
    return;
  constexpr size_t Reserved = 512 << 20;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  // Only the pages that are touched later take memory.
  size_t Page = sys::Process::getPageSizeEstimate();
  void *Top = std::aligned_alloc(Page, Reserved);
  if (Top)
    madvise(Top, Reserved, MADV_HUGEPAGE);
  std::free(Top);
}

[[noreturn]] void workAndExit(function_ref<std::string()> Work, int Pipe,
                              unsigned TimeoutSeconds) {
  // Unlike SIGKILL, this can wait for a cache entry to be renamed.
  std::signal(SIGTERM, SIG_DFL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // The child keeps its own time, so it ends even if the parent died just now.
  std::signal(SIGALRM, SIG_DFL);
  alarm(TimeoutSeconds);
  // A crash must not drop a core file into the user's project.
  rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  // Standard output is for findings alone.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  growHeapInHugePages();

  raw_fd_ostream OS(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Work();
  _exit(OS.has_error());
}

Expected<Child> start(function_ref<std::string()> Work,
                      unsigned TimeoutSeconds) {
  int Ends[2];
  if (pipe(Ends))
    return errorCodeToError(errnoAsErrorCode());
  pid_t Process = fork();
  if (Process == 0) {
    close(Ends[0]);
    workAndExit(Work, Ends[1], TimeoutSeconds);
  }
  std::error_code Cause = errnoAsErrorCode();
  close(Ends[1]);
  if (Process > 0)
    return Child{Process, Ends[0]};
  close(Ends[0]);
  return errorCodeToError(Cause);
}

/// Returns false at the end of the child's output.
bool readSome(Child &C) {
  char Buffer[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, read, C.Pipe, &Buffer, sizeof Buffer);
  if (Size > 0)
    C.Output.append(Buffer, Size);
  return Size > 0;
}

Expected<std::string> finish(Child &C, unsigned TimeoutSeconds) {
  close(C.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, C.Process, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return createStringError(
        "it took more than the limit of %u s; --timeout raises the limit",
        TimeoutSeconds);
  if (WIFSIGNALED(Status))
    return createStringError("the analysis crashed (%s)",
                             strsignal(WTERMSIG(Status)));
  if (WEXITSTATUS(Status))
    return createStringError("the analysis stopped with status %d",
                             WEXITSTATUS(Status));
  return std::move(C.Output);
}

/// Goes by the pace so far, once there is enough of it to tell.
std::string timeLeft(std::chrono::duration<double> Spent, size_t Done,
                     size_t Jobs) {
  if (!Done || Spent < std::chrono::seconds(1))
    return "";
  auto Seconds = std::lround(std::ceil(Spent.count() / Done * (Jobs - Done)));
  return Seconds < 100
             ? formatv(", about {0} s left", Seconds).str()
             : formatv(", about {0} min left", (Seconds + 30) / 60).str();
}

} // namespace

void Workers::add(Job Next) {
  Added += !Next.IsGroundwork;
  auto Place = Next.IsGroundwork
                   ? find_if_not(Waiting, std::mem_fn(&Job::IsGroundwork))
                   : Waiting.end();
  Waiting.insert(Place, std::move(Next));
}

void Workers::run(StringRef Activity, size_t Foreseen) {
  if (Waiting.empty())
    return;
  constexpr StringRef ClearLine = "\r\x1b[K";
  // If our parent ignores this signal, we would not learn how children end.
  std::signal(SIGCHLD, SIG_DFL);
  outs().flush();
  auto Start = std::chrono::steady_clock::now();
  std::vector<Child> Running;
  size_t Ended = 0;
  while (!Waiting.empty() || !Running.empty()) {
    if (!Waiting.empty() && Running.size() < Count) {
      Expected<Child> Started = start(Waiting.front().Work, TimeoutSeconds);
      if (Started || Running.empty()) {
        Job Next = std::move(Waiting.front());
        Waiting.pop_front();
        if (Started)
          Running.emplace_back(std::move(*Started)).Doing = std::move(Next);
        else
          Next.Done(Started.takeError());
        continue;
      }
      // Out of processes or descriptors: try again when a child has ended.
      consumeError(Started.takeError());
    }
    if (size_t All = std::max(Added, Foreseen); ShowsProgress)
      errs() << formatv(
          "{0}{1} [{2}/{3}]{4}", ClearLine, Activity, Ended, All,
          timeLeft(std::chrono::steady_clock::now() - Start, Ended, All));

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Child &C : Running)
      Pipes.push_back({C.Pipe, POLLIN, 0});
    sys::RetryAfterSignal(-1, poll, Pipes.data(), Pipes.size(), -1);
    for (size_t I = Running.size(); I--;) {
      if (!Pipes[I].revents || readSome(Running[I]))
        continue;
      Ended += !Running[I].Doing.IsGroundwork;
      Running[I].Doing.Done(finish(Running[I], TimeoutSeconds));
      Running.erase(Running.begin() + I);
    }
  }
  Added = 0;
  if (ShowsProgress)
    errs() << ClearLine;
}

} // namespace cuda_tidy
