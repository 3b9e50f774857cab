#include "tool/driver/Run.h"
#include "tool/driver/Diff.h"
#include "tool/driver/FixExport.h"
#include "tool/driver/Help.h"
#include "tool/driver/Linter.h"
#include "tool/driver/TextReport.h"
#include "tool/report/Baseline.h"
#include "tool/report/Changes.h"
#include "tool/report/Portable.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

class Run {
public:
  explicit Run(const Options &CommandLine)
      : CommandLine(CommandLine), Config(CommandLine),
        Files(CommandLine.MaxFileSize), Engine(CommandLine, Files),
        Text(CommandLine) {
    for (const std::string &Path : CommandLine.Paths)
      NamedFiles.insert(realPath(Path));
  }

  Expected<ExitStatus> execute() {
    if (!CommandLine.BaselineFile.empty())
      if (Error E = Baseline::load(CommandLine.BaselineFile, findProjectRoot())
                        .moveInto(Accepted))
        return E;
    if (Error E = findTargets())
      return E;
    if (!CommandLine.ChangedSince.empty())
      if (Error E = keepChangedTargets())
        return E;

    FixedState Final{lint(), {}};
    if (!CommandLine.ExportFixes.empty())
      if (Error E = exportSoundFixes(Final.State))
        return E;
    bool FixFailed = false;
    if (CommandLine.editsCode())
      if (Error E = fix(Final)) {
        printError(std::move(E));
        FixFailed = true;
      }
    Engine.finish();
    KnownFindings = Final.State.KnownFindings;

    std::vector<Finding> &Findings = Final.State.Findings;
    if (!CommandLine.FixLog.empty())
      if (Error E =
              writeFixLog(CommandLine.FixLog, Final.Applied, Findings,
                          CommandLine.Diff && !FixFailed ? &Files : nullptr))
        return E;
    if (!CommandLine.NewBaselineFile.empty())
      if (Error E = acceptAll(Findings))
        return E;
    bool Complete = report(Final);
    if (FixFailed || !Complete)
      return Trouble;
    bool HasPendingFixes = CommandLine.Diff && !Final.Applied.empty();
    return Findings.empty() && !HasPendingFixes ? Clean : HasFindings;
  }

private:
  Error findTargets() {
    Expected<std::vector<Unit>> Units = findUnits(CommandLine);
    if (!Units)
      return Units.takeError();
    for (Unit &Source : *Units) {
      Expected<const Settings &> Own =
          Config.forFolder(sys::path::parent_path(Source.Path));
      if (!Own)
        return Own.takeError();
      if (Own->Checks.empty())
        continue;
      EnabledChecks.insert(Own->Checks.begin(), Own->Checks.end());
      Own->adjustFlags(Source.Flags);
      std::string File = realPath(Source.Path);
      Targets.push_back({std::move(Source), std::move(File), &*Own});
    }
    if (Targets.empty())
      return createStringError("no checks are enabled");
    if (size_t Off = Units->size() - Targets.size())
      errs() << "cuda-tidy: left out " << countOf(Off, "file", "files")
             << " for which no checks are enabled\n";
    return Error::success();
  }

  Error keepChangedTargets() {
    Expected<Changes> Changed = Changes::since(
        CommandLine.ChangedSince, sys::path::parent_path(Targets.front().File));
    if (!Changed)
      return Changed.takeError();
    std::vector<Target> Touched;
    for (const Outcome &O : Engine.scan(Targets)) {
      std::set<std::string> Included = O.files();
      std::vector<std::string> Missing;
      for (const auto &Pass : O.Passes)
        append_range(Missing, Pass->MissingIncludes);
      // What a unit includes is unknown if its scan failed.
      if (!O.failure().empty() ||
          Changed->touches(O.Linted->File, to_vector(Included), Missing))
        Touched.push_back(*O.Linted);
    }
    if (!CommandLine.Quiet)
      errs() << formatv("cuda-tidy: the changes since {0} touch {1} of {2}\n",
                        CommandLine.ChangedSince, Touched.size(),
                        countOf(Targets.size(), "file", "files"));
    Targets = std::move(Touched);
    return Error::success();
  }

  LintState lint() {
    LintState State{Engine.lint(Targets), {}};
    State.Findings = mergeFindings(State.Outcomes, NamedFiles);
    if (Accepted)
      State.KnownFindings = Accepted->removeKnown(State.Findings);
    return State;
  }

  Error exportSoundFixes(const LintState &Start) {
    Expected<FixedState> Sound =
        rehearseFixes(Start, CommandLine, Files, [&] { return lint(); });
    if (!Sound)
      return Sound.takeError();
    if (Error E = exportFixes(CommandLine.ExportFixes, *Sound, Files))
      return E;
    printDropped(*Sound);
    return Error::success();
  }

  void printDropped(const FixedState &Fixed) {
    for (const DroppedFix &Each : Fixed.Dropped)
      Text.printGap({Each.File, Each.Message, /*IsError=*/false}, errs());
  }

  /// Leaves Final as it is on failure.
  Error fix(FixedState &Final) {
    Expected<FixedState> Fixed =
        applyFixes(Final.State, CommandLine, Files, [&] { return lint(); });
    if (!Fixed)
      return createStringError("no file was changed: " +
                               toString(Fixed.takeError()));
    if (CommandLine.Diff) {
      for (const std::string &Path : Files.editedPaths())
        printUnifiedDiff(Text.relativeName(Path), Files.find(Path)->original(),
                         Files.find(Path)->text(), outs());
    } else {
      if (Error E = Files.save())
        return E;
      if (!CommandLine.Quiet)
        for (const AppliedFix &Applied : Fixed->Applied)
          Text.printApplied(Applied, errs());
    }
    printDropped(*Fixed);
    Final = std::move(*Fixed);
    return Error::success();
  }

  Error acceptAll(std::vector<Finding> &Findings) {
    if (Error E = Baseline::write(CommandLine.NewBaselineFile, Findings,
                                  findProjectRoot()))
      return E;
    KnownFindings = Findings.size();
    Findings.clear();
    return Error::success();
  }

  /// Returns whether enough was analysed for the run to pass.
  bool report(const FixedState &Final) {
    Report R;
    R.Findings = Final.State.Findings;
    for (const Outcome &O : Final.State.Outcomes)
      if (std::optional<Gap> G = Text.gapIn(O))
        R.Gaps.push_back(std::move(*G));
    printFindings(R);
    outs().flush();
    for (const Gap &G : R.Gaps)
      Text.printGap(G, errs());
    if (!CommandLine.Quiet || !R.Gaps.empty())
      printClosingLine(Final, R.Gaps.size());
    return none_of(R.Gaps, [](const Gap &G) { return G.IsError; });
  }

  void printFindings(Report &R) {
    if (CommandLine.Output == Format::Text) {
      // Standard output holds the patch alone, so that it can be applied.
      for (const Finding &F : R.Findings)
        Text.printFinding(F, CommandLine.Diff ? errs() : outs());
      return;
    }
    R.EnabledChecks.assign(EnabledChecks.begin(), EnabledChecks.end());
    R.Help = checkPage;
    R.Root = findProjectRoot();
    auto *Write = CommandLine.Output == Format::Json     ? writeJson
                  : CommandLine.Output == Format::Sarif  ? writeSarif
                  : CommandLine.Output == Format::GitHub ? writeGitHub
                                                         : writeGitLab;
    Write(R, outs());
  }

  void printClosingLine(const FixedState &Final, size_t Gaps) {
    size_t Failed = count_if(Final.State.Outcomes, [](const Outcome &O) {
      return !O.failure().empty();
    });
    errs() << "cuda-tidy: ";
    if (CommandLine.editsCode())
      errs() << countOf(Final.Applied.size(), "fix", "fixes")
             << (CommandLine.Diff ? " shown, " : " applied, ");
    errs() << countOf(Final.State.Findings.size(), "finding", "findings")
           << (CommandLine.editsCode() ? " left" : "");
    if (KnownFindings)
      errs() << ", " << KnownFindings << " in the baseline";
    errs() << formatv("; {0}: {1} whole, {2} partial, {3} failed\n",
                      countOf(Targets.size(), "file", "files"),
                      Targets.size() - Gaps, Gaps - Failed, Failed);
  }

  const Options &CommandLine;
  Configuration Config;
  Workspace Files;
  Linter Engine;
  TextReport Text;
  std::set<std::string> NamedFiles;
  std::vector<Target> Targets;
  std::set<std::string> EnabledChecks;
  std::optional<Baseline> Accepted;
  size_t KnownFindings = 0;
};

} // namespace

Expected<ExitStatus> lintAndReport(const Options &CommandLine) {
  return Run(CommandLine).execute();
}

Expected<std::vector<Unit>> findUnits(const Options &CommandLine) {
  Expected<std::unique_ptr<Project>> Tree =
      Project::create(CommandLine.Compile);
  if (!Tree)
    return Tree.takeError();
  Expected<UnitList> Found = (*Tree)->findUnits(CommandLine.Paths);
  if (!Found)
    return Found.takeError();
  for (const std::string &Notice : Found->Notices)
    errs() << "cuda-tidy: " << Notice << '\n';
  if (Found->Units.empty())
    return createStringError("no CUDA source files were found in " +
                             (CommandLine.Paths.empty()
                                  ? "the working folder"
                                  : join(CommandLine.Paths, ", ")));
  return std::move(Found->Units);
}

void printError(Error Cause) {
  errs() << "cuda-tidy: ";
  errs().changeColor(raw_ostream::RED, /*Bold=*/true) << "error: ";
  errs().resetColor() << toString(std::move(Cause)) << '\n';
}

} // namespace cuda_tidy
