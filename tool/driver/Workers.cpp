#include "tool/driver/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

struct Child {
  size_t Job;
  pid_t Process;
  int Pipe;
  std::string Output;
};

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

  raw_fd_ostream OS(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Work();
  _exit(OS.has_error());
}

Expected<Child> start(size_t Job, function_ref<std::string()> Work,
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
    return Child{Job, Process, Ends[0]};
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

void Workers::run(
    StringRef Activity, size_t Jobs, function_ref<std::string(size_t)> Work,
    function_ref<void(size_t, Expected<std::string>)> Done) const {
  constexpr StringRef ClearLine = "\r\x1b[K";
  // If our parent ignores this signal, we would not learn how children end.
  std::signal(SIGCHLD, SIG_DFL);
  outs().flush();
  auto Start = std::chrono::steady_clock::now();
  std::vector<Child> Running;
  for (size_t Next = 0; Next < Jobs || !Running.empty();) {
    if (Next < Jobs && Running.size() < Count) {
      Expected<Child> Started =
          start(Next, [&] { return Work(Next); }, TimeoutSeconds);
      if (Started || Running.empty()) {
        if (Started)
          Running.push_back(std::move(*Started));
        else
          Done(Next, Started.takeError());
        ++Next;
        continue;
      }
      // Out of processes or descriptors: try again when a child has ended.
      consumeError(Started.takeError());
    }
    if (ShowsProgress)
      errs() << formatv("{0}{1} [{2}/{3}]{4}", ClearLine, Activity,
                        Next - Running.size(), Jobs,
                        timeLeft(std::chrono::steady_clock::now() - Start,
                                 Next - Running.size(), Jobs));

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Child &C : Running)
      Pipes.push_back({C.Pipe, POLLIN, 0});
    sys::RetryAfterSignal(-1, poll, Pipes.data(), Pipes.size(), -1);
    for (size_t I = Running.size(); I--;) {
      if (!Pipes[I].revents || readSome(Running[I]))
        continue;
      Done(Running[I].Job, finish(Running[I], TimeoutSeconds));
      Running.erase(Running.begin() + I);
    }
  }
  if (ShowsProgress && Jobs)
    errs() << ClearLine;
}

} // namespace cuda_tidy
