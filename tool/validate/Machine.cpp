#include "tool/validate/Machine.h"
#include "tool/validate/Embedded.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

Expected<std::string> findNvcc(StringRef Given) {
  if (!Given.empty()) {
    if (auto Path = sys::findProgramByName(Given);
        Path && sys::fs::can_execute(*Path))
      return absolutePath(*Path);
    return createStringError("no nvcc: '" + Given + "' is not a program");
  }
  if (auto Path = sys::findProgramByName("nvcc"))
    return absolutePath(*Path);
  std::string Usual =
      sys::Process::GetEnv("CUDA_PATH").value_or("/usr/local/cuda") +
      "/bin/nvcc";
  if (sys::fs::can_execute(Usual))
    return absolutePath(Usual);
  return createStringError("no nvcc on PATH or at " + Usual +
                           "; name it with --nvcc");
}

/// Builds one of the embedded programs, and returns its path.
Expected<std::string> buildHelper(const Machine &M, const std::string &Name,
                                  StringRef Text, const std::string &Folder,
                                  const std::vector<std::string> &Environment) {
  std::string Binary = resolvePath(Folder, sys::path::stem(Name));
  if (Error Failure = writeFile(resolvePath(Folder, Name), {Text.str()}))
    return Failure;
  Command Build{{M.Nvcc, Name, "-o", Binary}, Folder, Environment};
  if (!M.Architecture.empty())
    Build.Arguments.push_back("-arch=" + M.Architecture);
  if (Error Failure = outputOf(Build).takeError())
    return createStringError("nvcc cannot build a trivial program: " +
                             toString(std::move(Failure)));
  return Binary;
}

Error describeMachine(Machine &M, const ScratchFolder &Scratch) {
  Expected<std::string> Version = outputOf({{M.Nvcc, "--version"}});
  if (!Version)
    return Version.takeError();
  // "Cuda compilation tools, release 13.0, V13.0.88"
  M.Toolkit = StringRef(*Version).split(", V").second.take_until(isSpace);

  Expected<std::string> Query =
      buildHelper(M, "device.cpp", embedded::Device, Scratch.path(), {});
  if (!Query)
    return Query.takeError();
  Expected<std::string> Answer = outputOf({{*Query}});
  if (!Answer)
    return createStringError("no GPU: " + toString(Answer.takeError()));
  SmallVector<StringRef> Facts(split(*Answer, '\n'));
  Facts.resize(4);
  M.Gpu = Facts[0];
  M.Architecture = Facts[1];
  M.Driver = Facts[2];
  M.ReadsPageableMemory = Facts[3] == "1";
  if (std::optional<std::string> Release = expectedToOptional(
          outputOf({{"nvidia-smi", "--query-gpu=driver_version",
                     "--format=csv,noheader"}})))
    M.Driver =
        (StringRef(*Release).take_until(isSpace) + " (" + M.Driver + ")").str();
  return Error::success();
}

} // namespace

Machine inspectMachine(StringRef Nvcc, const ScratchFolder &Scratch) {
  Machine M;
  if (Error Failure = findNvcc(Nvcc).moveInto(M.Nvcc))
    M.Obstacle = toString(std::move(Failure));
  else
    M.Obstacle = toString(describeMachine(M, Scratch));
  return M;
}

Expected<std::string> buildCanary(const Machine &M, const std::string &Folder,
                                  const std::vector<std::string> &Environment) {
  return buildHelper(M, "canary.cu", embedded::Canary, Folder, Environment);
}

std::optional<std::string> findTool(const Machine &M, StringRef Name) {
  if (auto Path =
          sys::findProgramByName(Name, {sys::path::parent_path(M.Nvcc)}))
    return *Path;
  if (auto Path = sys::findProgramByName(Name))
    return absolutePath(*Path);
  return std::nullopt;
}

} // namespace cuda_tidy::validate
