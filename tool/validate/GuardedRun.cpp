#include "tool/validate/GuardedRun.h"
#include "tool/validate/ErrorProbe.h"

using namespace llvm;

namespace cuda_tidy::validate {

static Expected<ProbedRun> runPlaced(Command Run, StringRef Placement,
                                     const std::string &LogPath) {
  Run.Environment.push_back("CUDA_TIDY_PROBE_GUARD=" + Placement.str());
  return runProbed(std::move(Run), LogPath);
}

static bool has(const ProbedRun &Run, StringRef Name) {
  return any_of(Run.Errors, [&](const CudaError &E) { return E.Name == Name; });
}

Expected<std::string> runGuarded(const Command &C, const std::string &LogPath) {
  std::string Trouble;
  for (StringRef Placement : {"end", "start"}) {
    Expected<ProbedRun> Run = runPlaced(C, Placement, LogPath);
    // The program may count on the alignment that cudaMalloc promises.
    if (Run && Placement == "end" && has(*Run, "cudaErrorMisalignedAddress"))
      Run = runPlaced(C, "aligned-end", LogPath);
    if (!Run)
      return Run.takeError();
    if (has(*Run, "cudaErrorIllegalAddress"))
      return Placement == "end" ? "a kernel goes past the end of a buffer"
                                : "a kernel goes before the start of a buffer";
    if (!Run->succeeded())
      Trouble = "with them, the run ends with " + Run->describe();
    else if (Run->LackedGuards)
      Trouble = "the device could not give them to every buffer";
  }
  if (!Trouble.empty())
    return createStringError(Trouble);
  return "";
}

Error tryGuardPages(const Machine &M, const std::string &Folder,
                    const std::vector<std::string> &ProbeEnvironment) {
  Expected<std::string> Canary = buildCanary(M, Folder, ProbeEnvironment);
  if (!Canary)
    return Canary.takeError();
  for (bool Planted : {false, true}) {
    Command Run{{*Canary}};
    Run.Seconds = 120;
    if (Planted)
      Run.Arguments.emplace_back("memcheck");
    Expected<std::string> Fault = runGuarded(Run, *Canary + ".log");
    if (!Fault)
      return Fault.takeError();
    if (Fault->empty() == Planted)
      return createStringError(Planted ? "they missed a planted overflow"
                                       : "they fail a correct program");
  }
  return Error::success();
}

} // namespace cuda_tidy::validate
