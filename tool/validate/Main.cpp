// cuda-tidy-validate: builds and runs programs before and after their fixes.

#include "checks/Registry.h"
#include "tool/validate/Bundle.h"
#include "tool/validate/Lab.h"
#include "tool/validate/Manifest.h"
#include "tool/validate/Prepare.h"
#include "tool/validate/Progress.h"
#include "tool/validate/Report.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace cuda_tidy::validate;

namespace {

enum ExitCode { AllPassed = 0, SomeRefuted = 1, Undecided = 2, Stopped = 130 };

constexpr StringLiteral Overview =
    R"(Builds and runs CUDA programs before and after cuda-tidy's fixes.

  cuda-tidy-validate FILE|DIR... [-- nvcc flags]
  cuda-tidy-validate -p BUILD --run COMMAND
  cuda-tidy-validate --drivers [-p BUILD] [FILE|DIR...]
  cuda-tidy-validate prepare FILE|DIR... -o BUNDLE [-- nvcc flags]
  cuda-tidy-validate run BUNDLE...

It works on copies. Exit 0: every fix is confirmed or preserved. 1: one is
refuted. 2: anything else, such as no GPU.
)";

cl::SubCommand PrepareStep("prepare", "Write a bundle; needs no GPU or nvcc");
cl::SubCommand RunStep("run", "Judge bundles; needs no cuda-tidy or LLVM");
cl::SubCommandGroup Preparing({&cl::SubCommand::getTopLevel(), &PrepareStep});
cl::SubCommandGroup Running({&cl::SubCommand::getTopLevel(), &RunStep});
cl::OptionCategory Category("Options");

/// An option of one step, and of the form that does both.
template <typename Option> struct StepOption : Option {
  template <typename... Modifiers>
  StepOption(cl::SubCommandGroup &Step, StringRef Name, StringRef Value,
             StringRef Help, const Modifiers &...More)
      : Option(Name, cl::value_desc(Value), cl::desc(Help), cl::sub(Step),
               cl::cat(Category), More...) {}
};
using Text = StepOption<cl::opt<std::string>>;
using Texts = StepOption<cl::list<std::string>>;
using Number = StepOption<cl::opt<unsigned>>;
using Switch = StepOption<cl::opt<bool>>;

cl::list<std::string> Inputs(cl::Positional, cl::desc("FILE|DIR..."),
                             cl::sub(Preparing), cl::cat(Category));
cl::list<std::string> Bundles(cl::Positional, cl::desc("BUNDLE..."),
                              cl::OneOrMore, cl::sub(RunStep),
                              cl::cat(Category));
cl::opt<std::string> Destination("o", cl::desc("The folder to write"),
                                 cl::value_desc("BUNDLE"), cl::Required,
                                 cl::sub(PrepareStep), cl::cat(Category));
cl::opt<unsigned> Jobs("j", cl::desc("Builds at a time (default: all cores)"),
                       cl::value_desc("N"), cl::Prefix,
                       cl::sub(cl::SubCommand::getAll()), cl::cat(Category));
cl::opt<bool> ListKinds("list-fix-kinds", cl::cat(Category),
                        cl::desc("List each kind of fix with its check"));

Text Expect(Preparing, "expect", "FILE",
            "The right output (default: expected.txt beside the source)");
Texts Arguments(Preparing, "arg", "TEXT", "An argument for the program");
Text Input(Preparing, "stdin", "FILE", "The program's standard input");
Texts Data(Preparing, "data", "PATH",
           "A file or folder that the program reads");
Text BuildCommand(Preparing, "build", "COMMAND",
                  "Build DIR as one project, with this shell command");
Text RunCommand(Preparing, "run", "COMMAND",
                "The shell command that runs the project");
Text Database(Preparing, "p", "BUILD",
              "Lint with this build's flags; repeat it if CMake made it");
Text After(Preparing, "after", "PATH",
           "Judge this repair of the input instead of cuda-tidy's");
Switch UseDrivers(Preparing, "drivers", "",
                  "Judge each finding about a kernel by a generated driver "
                  "(default: only in files with no main)");
Text DriverFolder(
    Preparing, "keep-drivers", "DIR",
    "Write the drivers there, as regression tests; implies --drivers");
Text LinterPath(Preparing, "cuda-tidy", "PROGRAM",
                "The linter (default: the one beside this program)");
Text Checks(Preparing, "checks", "GLOBS", "Passed on to cuda-tidy");

Text Nvcc(Running, "nvcc", "PROGRAM", "The compiler (default: from PATH)");
Number Timeout(Running, "timeout", "SECONDS",
               "Time limit of each run (default: 60)", cl::init(60));
Number MaxOutput(Running, "max-output", "MIB",
                 "Output limit of each run (default: 16)", cl::init(16));
Number GpuJobs(Running, "gpu-jobs", "N",
               "Programs on the GPU at a time (default: 1)", cl::init(1));
Switch NoSanitizer(Running, "no-sanitizer", "", "Do not use compute-sanitizer");
Switch NoGuardPages(Running, "no-guard-pages", "",
                    "Do not use guard pages in its place");
Switch Brief(Running, "brief", "", "Print one line for a program that passes");
Text JsonPath(Running, "json", "FILE", "Also write a JSON report");
Text JUnitPath(Running, "junit", "FILE", "Also write a JUnit report");

unsigned jobCount() {
  return hardware_concurrency(Jobs).compute_thread_count();
}

Expected<std::string> findLinter(const char *Self) {
  std::string Wanted = LinterPath;
  if (Wanted.empty()) {
    std::string Own = sys::fs::getMainExecutable(Self, &Category);
    Wanted = resolvePath(sys::path::parent_path(Own), "cuda-tidy");
    if (!sys::fs::can_execute(Wanted))
      Wanted = "cuda-tidy";
  }
  if (auto Path = sys::findProgramByName(Wanted);
      Path && sys::fs::can_execute(*Path))
    return absolutePath(*Path);
  return createStringError("cannot find '" + Wanted +
                           "'; name the linter with --cuda-tidy");
}

Expected<std::vector<Program>> prepareInputs(const char *Self,
                                             std::vector<std::string> Flags) {
  if (Inputs.empty() && Database.empty())
    return createStringError("give a file or folder; see --help");
  Expected<std::string> Linter = findLinter(Self);
  if (!Linter)
    return Linter.takeError();
  PrepareOptions Options{Inputs,
                         std::move(Flags),
                         {*Linter},
                         After,
                         BuildCommand,
                         RunCommand,
                         Expect,
                         Input,
                         Arguments,
                         Data,
                         jobCount(),
                         Database,
                         UseDrivers || !DriverFolder.empty(),
                         DriverFolder};
  if (!Checks.empty())
    Options.Linter.push_back("--checks=" + Checks);
  return prepare(Options);
}

Expected<std::vector<Program>> readBundles() {
  std::vector<Program> All;
  for (const std::string &Folder : Bundles) {
    Expected<std::vector<Program>> Programs = readBundle(Folder);
    if (!Programs)
      return Programs.takeError();
    move(*Programs, std::back_inserter(All));
  }
  return All;
}

Expected<ExitCode> storeBundle(std::vector<Program> Programs) {
  size_t Count = Programs.size(), Fixes = 0;
  ExitCode Code = AllPassed;
  for (Program &P : Programs) {
    if (std::optional<std::string> Text = findNonUtf8(P))
      P = {P.Name, "a bundle cannot hold '" + *Text +
                       "', which is not UTF-8; change it, or validate in one "
                       "step"};
    Fixes += P.Fixes.size();
    if (!P.Problem.empty()) {
      WithColor::error() << printable(P.Name + ": " + P.Problem) << '\n';
      Code = Undecided;
    }
  }
  if (Error Failure = writeBundle(Destination, std::move(Programs)))
    return Failure;
  errs() << Destination << ": " << Count
         << (Count == 1 ? " program, " : " programs, ") << Fixes
         << (Fixes == 1 ? " fix\n" : " fixes\n");
  return Code;
}

/// `--json a.cu b.cu` must not cost the user a.cu.
Error checkReportDestination(StringRef Path) {
  if (Path.empty() || !sys::fs::is_regular_file(Path))
    return Error::success();
  Expected<File> Old = readFile(Path);
  if (!Old)
    return Old.takeError();
  StringRef Bytes = Old->Bytes;
  if (Bytes.empty() || Bytes.starts_with("{\n  \"machine\":") ||
      (Bytes.starts_with("<?xml") && Bytes.contains("<testsuites")))
    return Error::success();
  return createStringError(
      "'" + Path + "' exists and is not a report; it was left as it is");
}

Error writeReport(StringRef Path, function_ref<void(raw_ostream &)> Print) {
  if (Path.empty())
    return Error::success();
  File Report;
  raw_string_ostream Out(Report.Bytes);
  Print(Out);
  return writeFile(Path, Report);
}

Expected<ExitCode> judgeAll(ArrayRef<Program> Programs) {
  // Before GPU time is spent; and no report of an earlier run may stay.
  for (StringRef Path : {StringRef(JsonPath), StringRef(JUnitPath)})
    if (Error Failure = writeReport(Path, [](raw_ostream &) {}))
      return Failure;
  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Lab Bench({Nvcc, jobCount(), GpuJobs, Timeout, size_t(MaxOutput) << 20,
             !NoSanitizer, !NoGuardPages},
            std::move(*Scratch));
  std::vector<Judgement> All(Programs.size());
  forEachWithProgress("judged", All.size(), jobCount() + GpuJobs,
                      [&](size_t I) { All[I] = judge(Programs[I], Bench); });

  const Machine &M = Bench.machine();
  if (Error Failure = joinErrors(
          writeReport(JsonPath, [&](auto &Out) { printJson(Out, M, All); }),
          writeReport(JUnitPath, [&](auto &Out) { printJUnit(Out, M, All); })))
    return Failure;
  printText(outs(), M, All, Brief);
  if (wasInterrupted()) {
    outs() << "Interrupted: what had not finished counts as not run\n";
    return Stopped;
  }
  if (any_of(All, [](auto &J) { return J.Result == Verdict::Refuted; }))
    return SomeRefuted;
  return all_of(All, std::mem_fn(&Judgement::passesInFull)) ? AllPassed
                                                            : Undecided;
}

Expected<ExitCode> runSteps(const char *Self, std::vector<std::string> Flags) {
  // An unset shell variable must not quietly switch an option off.
  for (const Text *Option :
       {&Expect, &Input, &BuildCommand, &RunCommand, &After, &Database,
        &DriverFolder, &LinterPath, &Nvcc, &JsonPath, &JUnitPath})
    if (Option->getNumOccurrences() && Option->empty())
      return createStringError("the value of --" + Option->ArgStr +
                               " is empty");
  if (Error Failure = joinErrors(checkReportDestination(JsonPath),
                                 checkReportDestination(JUnitPath)))
    return Failure;
  if (!Timeout || !MaxOutput || !GpuJobs)
    return createStringError(
        "--timeout, --max-output and --gpu-jobs must be at least 1");
  if (RunStep && !Flags.empty())
    return createStringError("nvcc flags go to 'prepare', not to 'run'");
  if (PrepareStep)
    if (Error Failure = checkBundleDestination(Destination))
      return Failure;
  Expected<std::vector<Program>> Programs =
      RunStep ? readBundles() : prepareInputs(Self, std::move(Flags));
  if (!Programs)
    return Programs.takeError();
  if (wasInterrupted())
    return Stopped;
  if (Programs->empty())
    return createStringError(
        Twine("nothing to validate: no program has a finding") +
        (UseDrivers || !DriverFolder.empty() ? " about a kernel" : ""));
  return PrepareStep ? storeBundle(std::move(*Programs)) : judgeAll(*Programs);
}

} // namespace

int main(int Count, char **Words) {
  char **End = Words + Count;
  char **Dashes = std::find(Words, End, StringRef("--"));
  for (cl::SubCommand *Step :
       {&cl::SubCommand::getTopLevel(), &PrepareStep, &RunStep})
    cl::HideUnrelatedOptions(Category, *Step);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "cuda-tidy-validate " CUDA_TIDY_VERSION "\n";
  });
  if (!cl::ParseCommandLineOptions(Dashes - Words, Words, Overview, &errs()))
    return Undecided;
  if (ListKinds) {
    for (const cuda_tidy::FixKindInfo &Kind : cuda_tidy::allFixKinds())
      outs() << Kind.Name << ' ' << Kind.Check << '\n';
    return AllPassed;
  }

  catchInterrupts();
  Expected<ExitCode> Code =
      runSteps(Words[0], {Dashes == End ? End : Dashes + 1, End});
  if (Code)
    return *Code;
  WithColor::error(errs(), "cuda-tidy-validate")
      << printable(toString(Code.takeError())) << '\n';
  return Undecided;
}
