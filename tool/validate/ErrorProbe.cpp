#include "tool/validate/ErrorProbe.h"
#include "tool/validate/Embedded.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

/// After these, the process cannot use the GPU any more.
constexpr StringLiteral FatalErrors[] = {"cudaErrorIllegalAddress",
                                         "cudaErrorLaunchTimeout",
                                         "cudaErrorAssert",
                                         "cudaErrorHardwareStackError",
                                         "cudaErrorIllegalInstruction",
                                         "cudaErrorMisalignedAddress",
                                         "cudaErrorInvalidAddressSpace",
                                         "cudaErrorInvalidPc",
                                         "cudaErrorLaunchFailure",
                                         "cudaErrorContained",
                                         "cudaErrorTensorMemoryLeak",
                                         "cudaErrorMpsClientTerminated",
                                         "cudaErrorExternalDevice",
                                         "cudaErrorECCUncorrectable",
                                         "cudaErrorNvlinkUncorrectable"};

/// These say that the call was wrong, not that the machine lacks something.
/// Printing or tolerating one does not handle it.
constexpr StringLiteral MisuseErrors[] = {
    "cudaErrorInvalidValue",           "cudaErrorInvalidConfiguration",
    "cudaErrorInvalidPitchValue",      "cudaErrorInvalidSymbol",
    "cudaErrorInvalidHostPointer",     "cudaErrorInvalidDevicePointer",
    "cudaErrorInvalidMemcpyDirection", "cudaErrorInvalidResourceHandle"};

/// The runtime's functions that return a status, as its header declares them.
Expected<std::set<std::string>> declaredFunctions(const std::string &Nvcc,
                                                  const std::string &Folder,
                                                  const std::string &Define) {
  Expected<std::string> Header =
      outputOf({{Nvcc, "-E", Define, "header.cpp"}, Folder});
  if (!Header)
    return Header.takeError();
  std::set<std::string> Names;
  for (StringRef Rest : drop_begin(split(*Header, "cudaError_t "))) {
    Rest = Rest.ltrim();
    StringRef Name =
        Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
    // A parameter list that is followed by a body belongs to an inline helper.
    Rest = Rest.drop_front(Name.size()).ltrim();
    if (Name.starts_with("cuda") && Rest.starts_with("(") &&
        !Rest.split(';').first.contains('{'))
      Names.insert(Name.str());
  }
  return Names;
}

/// The ways in which a program can show that it noticed a status.
struct Reaction {
  bool Ending, Calls, Out, Err;

  Reaction(const ProbedRun &A, const ProbedRun &B)
      : Ending(A.How != B.How || A.Code != B.Code),
        Calls(A.RuntimeCalls != B.RuntimeCalls), Out(A.Out != B.Out),
        Err(A.Err != B.Err) {}
};

} // namespace

Expected<std::string> buildProbe(const std::string &Nvcc,
                                 const std::string &Folder) {
  if (Error Failure = writeFile(Folder + "/header.cpp",
                                {"#include <cuda_runtime_api.h>\n"}))
    return Failure;
  std::set<std::string> Plain, PerThread;
  if (Error Failure = joinErrors(
          declaredFunctions(Nvcc, Folder, "-DNDEBUG").moveInto(Plain),
          declaredFunctions(Nvcc, Folder,
                            "-DCUDA_API_PER_THREAD_DEFAULT_STREAM")
              .moveInto(PerThread)))
    return Failure;

  std::string Source = std::string(embedded::GuardPages) + embedded::Probe,
              Wraps;
  auto Hook = [&](StringRef Symbol, StringRef Declared, StringRef Shown) {
    Source += formatv("HOOK({0}, {1}, \"{2}\")\n", Symbol, Declared, Shown);
    Wraps += formatv("--wrap={0}\n", Symbol);
  };
  for (const std::string &Name : Plain) {
    Hook(Name, Name, Name);
    for (const char *Suffix : {"_ptds", "_ptsz"})
      if (PerThread.count(Name + Suffix))
        Hook(Name + Suffix, Name, Name);
  }
  Hook("__cudaLaunchKernel", "launchStub", "cudaLaunchKernel");
  Hook("__cudaLaunchKernel_ptsz", "launchStub", "cudaLaunchKernel");

  if (Error Failure = writeTree(Folder, {{"probe.cpp", {Source}},
                                         {"wrap.txt", {Wraps}},
                                         {"ld", {embedded::Linker, true}}}))
    return Failure;
  if (Error Failure = outputOf({{Nvcc, "-c", "probe.cpp", "-o", "probe.o",
                                 "-Xcompiler=-fPIC,-fno-exceptions,-w"},
                                Folder})
                          .takeError())
    return Failure;
  std::optional<std::string> Inherited = sys::Process::GetEnv("COMPILER_PATH");
  return "COMPILER_PATH=" + Folder + (Inherited ? ":" + *Inherited : "");
}

Expected<ProbedRun> runProbed(Command C, const std::string &LogPath) {
  std::ignore = sys::fs::remove(LogPath);
  C.Environment.push_back("CUDA_TIDY_PROBE_LOG=" + LogPath);
  Expected<Completion> Result = execute(C);
  if (!Result)
    return Result.takeError();
  ProbedRun Run{std::move(*Result)};
  File Log = expectedToOptional(readFile(LogPath)).value_or(File());
  std::set<StringRef> Sites;
  for (StringRef Line : split(Log.Bytes, '\n')) {
    SmallVector<StringRef> Words(split(Line, ' '));
    Words.resize(4);
    uint64_t Calls = 0;
    if (Words[0] == "loaded")
      Run.HadProbe = true;
    else if (Words[0] == "allocates")
      Run.Allocates = true;
    else if (Words[0] == "allocator")
      Run.OtherAllocator = Words[1];
    else if (Words[0] == "unguarded")
      Run.LackedGuards = true;
    else if (Words[0] == "calls" && to_integer(Words[1], Calls))
      Run.RuntimeCalls += Calls;
    else if (Words[0] == "error" && Sites.insert(Words[1]).second)
      Run.Errors.push_back({Words[1].str(), Words[2].str(), Words[3].str(),
                            is_contained(FatalErrors, Words[3])
                                ? CudaError::Fatal
                                : CudaError::Unexamined});
  }
  return Run;
}

Error examineErrors(ProbedRun &Run, const Command &C,
                    const std::string &LogPath, bool OutputIsKnownRight) {
  if (Run.Errors.empty())
    return Error::success();
  // What varies by itself, such as a printed time, proves nothing.
  Expected<ProbedRun> Control = runProbed(C, LogPath);
  if (!Control)
    return Control.takeError();
  Reaction Noise(Run, *Control);

  for (CudaError &E : Run.Errors) {
    if (E.Outcome == CudaError::Fatal)
      break;
    bool Misuse = is_contained(MisuseErrors, E.Name);
    E.Outcome = CudaError::Ignored;
    // Another error shows up a program that accepts just this one and success.
    for (std::string Status : {"success", "other"}) {
      Command Altered = C;
      append_values(Altered.Environment, "CUDA_TIDY_PROBE_SITE=" + E.Site,
                    "CUDA_TIDY_PROBE_STATUS=" + Status);
      Expected<ProbedRun> Again = runProbed(Altered, LogPath);
      if (!Again)
        return Again.takeError();
      Reaction Seen(Run, *Again);
      if ((Seen.Ending && !Noise.Ending) || (Seen.Calls && !Noise.Calls) ||
          (Seen.Out && !Noise.Out && (!Misuse || OutputIsKnownRight)) ||
          (Seen.Err && !Noise.Err && !Misuse))
        E.Outcome = CudaError::Handled;
      if (Misuse || E.Outcome == CudaError::Handled)
        break;
    }
    if (E.Outcome == CudaError::Ignored)
      break;
  }
  return Error::success();
}

} // namespace cuda_tidy::validate
