#include "tool/validate/Lab.h"
#include "tool/validate/GuardedRun.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <future>

using namespace llvm;

namespace cuda_tidy::validate {

/// How much longer a program may take under compute-sanitizer.
static constexpr unsigned SanitizerSlowdown = 10;

void Slots::lock() {
  std::unique_lock Guard(Lock);
  Freed.wait(Guard, [&] { return Free > 0; });
  --Free;
}

void Slots::unlock() {
  std::scoped_lock Guard(Lock);
  ++Free;
  Freed.notify_one();
}

Lab::Lab(LabOptions Given, ScratchFolder Folder)
    : Options(std::move(Given)), Helpers(std::move(Folder)),
      Host(inspectMachine(Options.Nvcc, Helpers)), Builds(Options.Jobs),
      Runs(Options.GpuJobs) {
  if (!Host.Obstacle.empty())
    return;
  auto Sanitizer = std::async(std::launch::async, [&] {
    return Options.UseSanitizer ? toString(findSanitizer(Host, Helpers))
                                : "--no-sanitizer was given";
  });
  if (Expected<std::string> Setting =
          buildProbe(Host.Nvcc, Helpers.path("probe")))
    ProbeEnvironment.push_back(*Setting);
  else
    Host.ProbeObstacle = toString(Setting.takeError());
  Host.SanitizerObstacle = Sanitizer.get();
}

struct Lab::Built {
  ScratchFolder Folder;
  Completion Build;
  Command Run;
};

static std::string withInherited(const std::string &Name,
                                 const std::string &Prefix) {
  return Name + "=" + Prefix + sys::Process::GetEnv(Name).value_or("");
}

static bool choosesArchitecture(StringRef Flag) {
  return is_contained(
      {"-arch", "--gpu-architecture", "-gencode", "--generate-code"},
      Flag.split('=').first);
}

Expected<Lab::Built> Lab::build(const Program &P, const Tree &Files,
                                std::vector<std::string> Environment) {
  std::scoped_lock Slot(Builds);
  Expected<ScratchFolder> Folder = ScratchFolder::create();
  if (!Folder)
    return Folder.takeError();
  if (Error Failure = joinErrors(
          writeTree(Folder->path("tree"), Files),
          writeFile(Folder->path("input"), P.Input.value_or(File()))))
    return Failure;

  std::string Directory = resolvePath(Folder->path("tree"), P.Directory);
  // What a killed nvcc leaves behind then goes away with the folder.
  Environment.push_back("TMPDIR=" + Folder->path());
  Command Build{{"sh", "-c", P.BuildCommand}, Directory, Environment};
  Command Run{{"sh", "-c", P.RunCommand}, Directory};
  if (P.BuildCommand.empty()) {
    Build.Arguments = {Host.Nvcc, "./" + P.Source, "-o",
                       Folder->path("program")};
    append_range(Build.Arguments, P.Flags);
    if (none_of(P.Flags, choosesArchitecture))
      Build.Arguments.push_back("-arch=" + Host.Architecture);
    // By a relative path, so that all versions see the same argv[0].
    Run.Arguments = {relativePath(Directory, Folder->path("program"))};
    append_range(Run.Arguments, P.Arguments);
  } else {
    Build.Environment.push_back(
        withInherited("PATH", sys::path::parent_path(Host.Nvcc).str() + ":"));
  }
  Run.InputFile = Folder->path("input");
  Run.Seconds = Options.Seconds;
  Run.MaxOutput = std::max(
      Options.MaxOutput, P.ExpectedOutput ? P.ExpectedOutput->Bytes.size() : 0);

  Expected<Completion> Result = execute(Build);
  if (!Result)
    return Result.takeError();
  return Built{std::move(*Folder), std::move(*Result), std::move(Run)};
}

Expected<std::string> Lab::runUnder(const SanitizerTool &Tool, const Program &P,
                                    const Built &B) const {
  Command Run = B.Run;
  Run.Seconds = SaturatingMultiply(Run.Seconds, SanitizerSlowdown);
  if (P.Test)
    Run.Arguments = {Run.Arguments.front(), "--plain"};
  return sanitize(Host.Sanitizer, Tool, Run, B.Folder.path("log"),
                  P.Test && P.Test->IsWithinWarp);
}

bool Lab::hasGuardPages() {
  std::call_once(GuardsTried, [&] {
    if (!Options.UseGuardPages)
      Host.GuardObstacle = "--no-guard-pages was given";
    else if (Error Failure =
                 tryGuardPages(Host, Helpers.path("guards"), ProbeEnvironment))
      Host.GuardObstacle =
          "they do not work here: " + toString(std::move(Failure));
    else
      Host.GuardObstacle = "";
  });
  return Host.GuardObstacle->empty();
}

Expected<bool> Lab::complains(const Program &P, const Tree &Files,
                              const SanitizerTool &Tool) {
  Expected<Built> B = build(P, Files, ProbeEnvironment);
  if (!B)
    return B.takeError();
  std::scoped_lock Slot(Runs);
  return B->Build.succeeded() &&
         !expectedToOptional(runUnder(Tool, P, *B)).value_or("").empty();
}

Expected<Evidence> Lab::examine(const Program &P, const Tree &Files,
                                ArrayRef<std::string> ToolsLeftOut) {
  Expected<Built> B = build(P, Files, ProbeEnvironment);
  if (!B)
    return B.takeError();
  Evidence E{std::move(B->Build)};
  if (!E.Build.succeeded())
    return E;

  std::scoped_lock Slot(Runs);
  std::string Log = B->Folder.path("log");
  if (Error Failure = runProbed(B->Run, Log).moveInto(E.Run))
    return Failure;
  if (P.ExpectedOutput)
    E.Mismatch = compareOutput(E.Run->Out, P.ExpectedOutput->Bytes);

  // Each further run is spent only on a program that still looks right.
  if (E.isRight())
    if (Error Failure =
            examineErrors(*E.Run, B->Run, Log, P.ExpectedOutput.has_value()))
      return Failure;
  for (const SanitizerTool *Tool : toolsFor(Host, P)) {
    if (!E.isRight() || is_contained(ToolsLeftOut, Tool->Name))
      continue;
    if (Error Failure = runUnder(*Tool, P, *B).moveInto(E.Complaint))
      E.Undecided[Tool->Name.str()] = toString(std::move(Failure));
    else if (!E.Complaint->empty())
      E.Tool = Tool->Name;
  }
  // A driver brings its own.
  if (E.isRight() && Host.Sanitizer.empty() && E.Run->Allocates && !P.Test &&
      hasGuardPages()) {
    if (Error Failure = runGuarded(B->Run, Log).moveInto(E.GuardFault))
      E.Undecided[GuardPagesName.str()] = toString(std::move(Failure));
    else if (!E.GuardFault->empty())
      E.Tool = GuardPagesName;
  }
  return E;
}

Expected<Coverage> Lab::cover(const Program &P) {
  std::optional<std::string> Gcov = findTool(Host, "gcov");
  if (!Gcov)
    return createStringError("gcov is not installed");
  std::vector<std::string> Environment = ProbeEnvironment;
  // Without --keep, nvcc deletes gcov's notes along with its own temporaries.
  append_values(
      Environment, "CUDA_TIDY_COVERAGE=1",
      withInherited("NVCC_APPEND_FLAGS", "--keep -Xcompiler=--coverage "));
  Expected<Built> B = build(P, P.After, std::move(Environment));
  if (!B)
    return B.takeError();
  if (!B->Build.succeeded())
    return createStringError("it does not build with --coverage");
  std::scoped_lock Slot(Runs);
  if (Error Failure = outputOf(B->Run).takeError())
    return Failure;
  return Coverage::read(*Gcov, B->Folder.path(), B->Folder.path("tree"),
                        B->Run.Directory);
}

} // namespace cuda_tidy::validate
