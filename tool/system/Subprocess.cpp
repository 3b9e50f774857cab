#include "tool/system/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Has no name, so nothing stays behind however the process ends.
struct MemoryFile {
  const int Descriptor = memfd_create("cuda-tidy", MFD_CLOEXEC);

  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile() { close(Descriptor); }

  Error read(std::string &Text) const {
    SmallString<0> Bytes;
    lseek(Descriptor, 0, SEEK_SET);
    Error Failure = sys::fs::readNativeFileToEOF(Descriptor, Bytes);
    Text = Bytes.str();
    return Failure;
  }
};

int waitFor(pid_t Process, function_ref<bool()> IsUnwanted) {
  constexpr std::chrono::milliseconds Pause(20);
  int Status = 0;
  pid_t Ended = 0;
  while ((Ended = sys::RetryAfterSignal(-1, waitpid, Process, &Status,
                                        IsUnwanted ? WNOHANG : 0)) == 0) {
    if (IsUnwanted())
      kill(Process, SIGTERM);
    std::this_thread::sleep_for(Pause);
  }
  return Ended == Process && WIFEXITED(Status) ? WEXITSTATUS(Status) : -1;
}

} // namespace

Expected<Completed> runProgram(ArrayRef<std::string> Command, StringRef Input,
                               function_ref<bool()> IsUnwanted) {
  MemoryFile In, Out, Err;
  if (In.Descriptor < 0 || Out.Descriptor < 0 || Err.Descriptor < 0 ||
      pwrite(In.Descriptor, Input.data(), Input.size(), 0) !=
          static_cast<ssize_t>(Input.size()))
    return createFileError(Command.front(), errnoAsErrorCode());

  std::vector<char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(const_cast<char *>(Word.c_str()));
  Words.push_back(nullptr);
  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  posix_spawn_file_actions_adddup2(&Streams, In.Descriptor, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Out.Descriptor, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Err.Descriptor, STDERR_FILENO);
  // If our parent ignores this signal, we would not learn how the child ends.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Process = 0;
  int Failure =
      posix_spawn(&Process, Words[0], &Streams, nullptr, Words.data(), environ);
  posix_spawn_file_actions_destroy(&Streams);
  if (Failure)
    return createFileError(Command.front(),
                           std::error_code(Failure, std::generic_category()));

  Completed Result{waitFor(Process, IsUnwanted)};
  if (Error E =
          joinErrors(Out.read(Result.Output), Err.read(Result.Complaints)))
    return E;
  return Result;
}

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  // core.fsmonitor names a program, and linting runs nothing of the project's.
  std::vector<std::string> Command{*Program,
                                   "-C",
                                   Folder.str(),
                                   "-c",
                                   "core.fsmonitor=false",
                                   "--no-optional-locks"};
  for (StringRef Argument : Arguments)
    Command.push_back(Argument.str());
  Expected<Completed> Run = runProgram(Command);
  if (!Run)
    return Run.takeError();
  if (Run->Status != 0)
    return createStringError("git: " + StringRef(Run->Complaints).trim());
  return StringRef(Run->Output).rtrim('\n').str();
}

} // namespace cuda_tidy
