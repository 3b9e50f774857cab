// llvm::sys::ExecuteAndWait offers no working directory, process group or cap
// on output, so this uses POSIX directly.

#include "tool/validate/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Errno.h"
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

std::atomic<bool> Interrupted;

struct Pipe {
  int Ends[2] = {-1, -1};

  bool open() { return pipe2(Ends, O_CLOEXEC) == 0; }
  void closeEnd(int End) {
    if (Ends[End] >= 0)
      close(std::exchange(Ends[End], -1));
  }
  ~Pipe() {
    closeEnd(0);
    closeEnd(1);
  }
};

std::vector<char *> pointersTo(const std::vector<std::string> &Strings) {
  std::vector<char *> Pointers;
  Pointers.reserve(Strings.size() + 1);
  for (const std::string &String : Strings)
    Pointers.push_back(const_cast<char *>(String.c_str()));
  Pointers.push_back(nullptr);
  return Pointers;
}

std::vector<std::string> environmentWith(ArrayRef<std::string> Settings) {
  std::vector<std::string> All = Settings;
  for (char **Entry = environ; *Entry; ++Entry)
    if (none_of(Settings, [&](StringRef Setting) {
          return Setting.split('=').first == StringRef(*Entry).split('=').first;
        }))
      All.emplace_back(*Entry);
  return All;
}

/// Starts the command as the leader of a new process group, or returns errno.
/// posix_spawn cannot change the directory before glibc 2.29.
int spawn(const Command &C, int Out, int Err, pid_t &Child) {
  // The child of a program with threads may not allocate.
  std::vector<std::string> Environment = environmentWith(C.Environment);
  std::vector<char *> Arguments = pointersTo(C.Arguments);
  std::vector<char *> Variables = pointersTo(Environment);
  Pipe Failure;
  if (!Failure.open())
    return errno;
  Child = fork();
  if (Child < 0)
    return errno;
  int Code = 0;
  if (Child == 0) {
    close(0);
    if (setpgid(0, 0) == 0 && open(C.InputFile.c_str(), O_RDONLY) == 0 &&
        dup2(Out, 1) == 1 && dup2(Err, 2) == 2 &&
        chdir(C.Directory.c_str()) == 0)
      execvpe(Arguments[0], Arguments.data(), Variables.data());
    Code = errno;
    _exit(write(Failure.Ends[1], &Code, sizeof(Code)) < 0 ? 126 : 127);
  }
  // An exec that succeeds closes the pipe with nothing in it.
  Failure.closeEnd(1);
  if (sys::RetryAfterSignal(-1, read, Failure.Ends[0], &Code, sizeof(Code)) > 0)
    sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);
  return Code;
}

/// Leaves the child unreaped, so that its id still names its group.
bool hasEnded(pid_t Child) {
  siginfo_t Info = {};
  return waitid(P_PID, Child, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         Info.si_pid != 0;
}

/// Returns whether anything was there to read.
bool readSome(Pipe (&Pipes)[2], Completion &Result, int Milliseconds) {
  pollfd Waiting[] = {{Pipes[0].Ends[0], POLLIN}, {Pipes[1].Ends[0], POLLIN}};
  if (poll(Waiting, 2, Milliseconds) <= 0)
    return false;
  for (int I : {0, 1}) {
    if (!Waiting[I].revents)
      continue;
    char Buffer[1 << 16];
    ssize_t Count = sys::RetryAfterSignal(-1, read, Waiting[I].fd, &Buffer[0],
                                          sizeof(Buffer));
    if (Count > 0)
      (I ? Result.Err : Result.Out).append(Buffer, Count);
    else
      Pipes[I].closeEnd(0);
  }
  return true;
}

} // namespace

std::string Completion::describe() const {
  std::string Number = std::to_string(Code);
  switch (How) {
  case Exited:
    return "exit " + Number;
  case Signalled:
    return "signal " + Number + " (" + strsignal(Code) + ")";
  case TimedOut:
    return "stopped after " + Number + " s";
  case Flooded:
    return "stopped after " + Number + " bytes of output";
  }
  llvm_unreachable("every kind is handled");
}

Expected<Completion> execute(const Command &C) {
  if (Interrupted)
    return createStringError("interrupted");
  Pipe Pipes[2];
  pid_t Child = 0;
  int Code = Pipes[0].open() && Pipes[1].open()
                 ? spawn(C, Pipes[0].Ends[1], Pipes[1].Ends[1], Child)
                 : errno;
  if (Code)
    return createStringError("cannot run '" + C.Arguments[0] +
                             "': " + sys::StrError(Code));
  for (Pipe &P : Pipes)
    P.closeEnd(1);

  using Clock = std::chrono::steady_clock;
  Clock::time_point Deadline = Clock::now() + std::chrono::seconds(C.Seconds);
  Completion Result;
  while (!Interrupted && !Result.hitLimit()) {
    // The end of the pipes is no sign: a grandchild can hold them open.
    bool Ended = hasEnded(Child);
    if (!readSome(Pipes, Result, Ended ? 0 : 10) && Ended)
      break;
    if (std::max(Result.Out.size(), Result.Err.size()) > C.MaxOutput) {
      Result.How = Completion::Flooded;
      Result.Code = C.MaxOutput;
    } else if (Clock::now() > Deadline) {
      Result.How = Completion::TimedOut;
      Result.Code = C.Seconds;
    }
  }
  kill(-Child, SIGKILL);
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  if (Interrupted)
    return createStringError("interrupted");
  if (!Result.hitLimit()) {
    Result.How = WIFEXITED(Status) ? Completion::Exited : Completion::Signalled;
    Result.Code = WIFEXITED(Status) ? WEXITSTATUS(Status) : WTERMSIG(Status);
  }
  return Result;
}

Expected<std::string> outputOf(const Command &C) {
  Expected<Completion> Result = execute(C);
  if (!Result)
    return Result.takeError();
  if (Result->succeeded())
    return std::move(Result->Out);
  StringRef Complaint = StringRef(Result->Err).trim().take_front(2000);
  return createStringError(Complaint.empty()
                               ? C.Arguments[0] + ": " + Result->describe()
                               : Complaint.str());
}

void catchInterrupts() {
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    std::signal(Signal, [](int) { Interrupted = true; });
  // Crashes are expected here, and their core files are huge.
  rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
}

bool wasInterrupted() { return Interrupted; }

} // namespace cuda_tidy::validate
