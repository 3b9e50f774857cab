#include "tool/driver/Run.h"
#include "tool/compile/Paths.h"
#include "tool/driver/Affected.h"
#include "tool/driver/Diff.h"
#include "tool/driver/FileList.h"
#include "tool/driver/FixExport.h"
#include "tool/driver/Help.h"
#include "tool/driver/Notices.h"
#include "tool/driver/Statistics.h"
#include "tool/driver/TextReport.h"
#include "tool/report/Portable.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

class Run {
public:
  explicit Run(const Options &CommandLine)
      : CommandLine(CommandLine), Files(CommandLine.MaxFileSize),
        Engine(CommandLine, Files), Chosen(CommandLine, &Engine.cache()),
        Others(Chosen), Text(CommandLine) {
    if (CommandLine.UnsavedText)
      Files.substitute(realPath(absolutePath(CommandLine.Paths.front())),
                       *CommandLine.UnsavedText);
  }

  Expected<ExitStatus> execute() {
    if (!CommandLine.BaselineFile.empty())
      if (Error E = Baseline::load(CommandLine.BaselineFile, findProjectRoot())
                        .moveInto(Accepted))
        return E;
    if (Error E = findTargets())
      return E;
    if (CommandLine.ListFiles) {
      printFileList(Chosen, Text, outs());
      return Clean;
    }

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
    Chosen.memo().save();
    Engine.finish();
    KnownFindings = Final.State.KnownFindings;
    if (CommandLine.printsCode() && !CommandLine.Diff)
      printSource(/*AsFixed=*/!FixFailed);
    printNotices(Final.State);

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
    if (Error E = Chosen.findTargets())
      return E;
    if (!CommandLine.ListFiles) {
      printLeftOut(Chosen, Text, errs());
      if (Error E = Chosen.requireTargets())
        return E;
    }
    for (const Target *T : Chosen.targets())
      EnabledChecks.insert(T->Config->Checks.begin(), T->Config->Checks.end());
    if (!CommandLine.ChangedSince.empty())
      if (Error E = keepChangedTargets())
        return E;
    // Neighbours in the tree cost about the same, so they are dealt out in
    // turn.
    unsigned Dealt = 0;
    Chosen.keepOnly(
        [&](const Target &) {
          return Dealt++ % CommandLine.Shards + 1 == CommandLine.Shard;
        },
        "it is in another shard");
    return Error::success();
  }

  Error keepChangedTargets() {
    std::set<std::string> Folders;
    for (const Target *T : Chosen.targets())
      Folders.insert(sys::path::parent_path(T->Source.Path).str());
    Expected<Changes> Changed =
        Changes::since(CommandLine.ChangedSince, to_vector(Folders));
    if (!Changed)
      return Changed.takeError();
    TargetSet Affected = affectedUnits(*Changed, Chosen, Others, Engine);
    size_t Before = Chosen.targets().size();
    Chosen.keepOnly([&](const Target &T) { return Affected.contains(&T); },
                    "the changes do not touch it");
    if (!CommandLine.Quiet)
      errs() << formatv("cuda-tidy: the changes since {0} touch {1} of {2}\n",
                        CommandLine.ChangedSince, Chosen.targets().size(),
                        countOf(Before, "file", "files"));
    return Error::success();
  }

  std::vector<Finding> findingsThatAre(Scope::Visibility Wanted,
                                       const LintState &State) {
    return mergeFindings(State.Outcomes,
                         [&](const Target &T, const std::string &File) {
                           return Chosen.visibilityOf(T, File) == Wanted;
                         });
  }

  size_t countHidden(const LintState &State, Scope::Visibility By) {
    // Another includer, under other settings, may show the same finding.
    std::vector<Finding> Shown =
        findingsThatAre(Scope::Visibility::Shown, State);
    return count_if(findingsThatAre(By, State),
                    [&](const Finding &F) { return !binary_search(Shown, F); });
  }

  /// Of standard input's fixes, only those within it can be handed back.
  void withholdOutsideFixes(MutableArrayRef<Finding> Findings) {
    for (Finding &F : Findings)
      if (F.Repair && any_of(F.Repair->Edits, [&](const Edit &E) {
            return !Files.unsaved().count(E.File);
          }))
        F.Repair.reset();
  }

  LintState lint() {
    LintState State{Engine.lint(Chosen.targets(), Others), {}};
    State.Findings = findingsThatAre(Scope::Visibility::Shown, State);
    if (CommandLine.printsCode() && !CommandLine.Diff)
      withholdOutsideFixes(State.Findings);
    if (Accepted)
      State.KnownFindings = Accepted->removeKnown(State.Findings).Known;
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
      if (std::string Top = printPatch(Files, outs()); !Top.empty())
        errs() << "cuda-tidy: the patch reaches outside the working folder; "
                  "apply it with 'patch -p1 -d "
               << Top << "'\n";
    } else {
      if (Error E = CommandLine.UnsavedText ? Error::success() : Files.save())
        return E;
      if (!CommandLine.Quiet)
        for (const AppliedFix &Applied : Fixed->Applied)
          Text.printApplied(Applied, errs());
    }
    printDropped(*Fixed);
    Final = std::move(*Fixed);
    return Error::success();
  }

  /// Whoever pipes a buffer through --fix gets one back, fixed or not.
  void printSource(bool AsFixed) {
    const auto &[Path, Given] = *Files.unsaved().begin();
    const SourceFile *File = Files.find(Path);
    outs() << (AsFixed && File ? StringRef(File->text()) : Given);
  }

  void printNotices(const LintState &State) {
    std::vector<Note> Notices = misspeltNoLints(State.Outcomes, Chosen, Files);
    if (Accepted) {
      std::vector<Finding> All =
          findingsThatAre(Scope::Visibility::Shown, State);
      append_range(Notices, staleEntries(Accepted->removeKnown(All).LeftOver,
                                         State.Outcomes, Chosen));
    }
    for (const auto &[File, Cause] : Others.failures())
      if (none_of(Chosen.targets(),
                  [&File = File](const Target *T) { return T->File == File; }))
        Notices.push_back(
            {{File}, "its functions are unknown to their callers: " + Cause});
    for (const Note &N : Notices)
      Text.printNotice(N, errs());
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
    if (CommandLine.Statistics)
      printSight(Final.State.Outcomes,
                 CommandLine.printsCode() ? errs() : outs());
    outs().flush();
    for (const Gap &G : R.Gaps)
      Text.printGap(G, errs());
    if (!CommandLine.Quiet || !R.Gaps.empty())
      printClosingLine(Final, R.Gaps.size());
    return none_of(R.Gaps, [](const Gap &G) { return G.IsError; });
  }

  void printFindings(Report &R) {
    if (CommandLine.isForPeople()) {
      raw_ostream &OS = CommandLine.printsCode() ? errs() : outs();
      if (CommandLine.Statistics)
        return TextReport::printStatistics(R.Findings, OS);
      for (const Finding &F : R.Findings)
        Text.printFinding(F, OS);
      return;
    }
    R.Units = Chosen.targets().size();
    R.Unsaved = Files.unsaved();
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
    if (size_t Count = countHidden(Final.State, Scope::Visibility::Filtered))
      errs() << ", " << Count << " hidden by the header filter";
    if (size_t Count = countHidden(Final.State, Scope::Visibility::Excluded))
      errs() << ", " << Count << " in excluded files";
    size_t Units = Chosen.targets().size();
    errs() << formatv("; {0}: {1} whole, {2} partial, {3} failed\n",
                      countOf(Units, "file", "files"), Units - Gaps,
                      Gaps - Failed, Failed);
  }

  const Options &CommandLine;
  Workspace Files;
  Linter Engine;
  Scope Chosen;
  Neighbours Others;
  TextReport Text;
  std::set<std::string> EnabledChecks;
  std::optional<Baseline> Accepted;
  size_t KnownFindings = 0;
};

} // namespace

Expected<ExitStatus> lintAndReport(const Options &CommandLine) {
  // The program ends next, and taking a large project apart is slow.
  auto *Once = new Run(CommandLine);
  BuryPointer(Once);
  return Once->execute();
}

Expected<std::vector<Unit>> findUnits(const Options &CommandLine) {
  Scope Files(CommandLine);
  if (Error E = Files.survey())
    return E;
  if (Files.named().Units.empty())
    return Files.noSources();
  std::vector<Unit> Units;
  for (const PlannedUnit &Plan : Files.named().Units)
    Units.push_back(Plan.Command);
  return Units;
}

void printError(Error Cause) {
  errs() << "cuda-tidy: ";
  errs().changeColor(raw_ostream::RED, /*Bold=*/true) << "error: ";
  errs().resetColor() << toString(std::move(Cause)) << '\n';
}

} // namespace cuda_tidy
