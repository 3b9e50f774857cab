#include "tool/driver/Fixer.h"
#include "tool/Text.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/EditSet.h"
#include "tool/driver/FixHarm.h"
#include "tool/driver/FixInclude.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr unsigned MaxRounds = 100;

class Fixer {
public:
  Fixer(const LintState &Start, const Options &CommandLine, Workspace &Files,
        function_ref<LintState()> Lint)
      : CommandLine(CommandLine), Files(Files), Lint(Lint),
        Harm(Start.Outcomes, Files), Rounds{{{}, Start, {}}} {}

  Error run() {
    while (Rounds.size() <= MaxRounds) {
      Expected<std::vector<Candidate>> Chosen = choose();
      if (!Chosen)
        return Chosen.takeError();
      if (!Chosen->empty()) {
        if (Error E = applyRound(std::move(*Chosen)))
          return E;
      } else if (!dropCauseOfNewFinding()) {
        return Error::success();
      }
    }
    return createStringError("the fixes did not settle in %u rounds",
                             MaxRounds);
  }

  FixedState result() const {
    FixedState Result{Rounds.back().State};
    for (const Round &R : Rounds)
      for (const Candidate &C : R.Fixes)
        Result.Applied.push_back(C.Record);
    for (const Candidate &C : Withheld) {
      Result.State.Findings[C.FindingIndex].Repair.reset();
      Result.Dropped.push_back(
          {C.Record.File, formatv("the fix {0} is left out: {1}", C.Record.ID,
                                  Reasons.at(C.Record.ID))});
    }
    return Result;
  }

  /// Restores the workspace, and returns the findings of the start with the
  /// fixes that the first round applied.
  LintState takeBack() {
    LintState Start = Rounds.front().State;
    for (Finding &F : Start.Findings)
      F.Repair.reset();
    if (Rounds.size() > 1)
      for (const Candidate &C : Rounds[1].Fixes)
        Start.Findings[C.FindingIndex].Repair = C.Repair;
    while (Rounds.size() > 1)
      undoRound();
    return Start;
  }

private:
  struct Candidate {
    AppliedFix Record;
    /// Among the findings before its round.
    size_t FindingIndex;
    Fix Repair;
  };

  struct Round {
    std::vector<Candidate> Fixes;
    /// After the fixes.
    LintState State;
    std::map<Mark, std::string> NewFindings;
  };

  /// Opens a file, and makes sure that it is the text that was linted.
  Expected<SourceFile &> open(const std::string &Path) {
    Expected<SourceFile &> File = Files.open(Path);
    if (!File)
      return createFileError(Path, File.takeError());
    if (auto Unchecked = LintedDigests.find(Path);
        Unchecked != LintedDigests.end()) {
      if (Unchecked->second != std::set{digest(File->text())})
        return createStringError(Path + " changed on disk during the run");
      LintedDigests.erase(Unchecked);
    }
    return File;
  }

  /// The fixes of the next round: all that are wanted and do not meet.
  Expected<std::vector<Candidate>> choose() {
    const LintState &Now = Rounds.back().State;
    LintedDigests.clear();
    for (const Outcome &O : Now.Outcomes)
      for (const auto &Pass : O.Passes)
        for (const auto &[Path, Digest] : Pass->Files)
          LintedDigests[Path].insert(Digest);

    // An id ends in the lowest number that no other fix on its line has.
    std::set<std::string> TakenIDs;
    for (const Round &R : Rounds)
      for (const Candidate &C : R.Fixes)
        TakenIDs.insert(C.Record.ID);

    Withheld.clear();
    Skipped.clear();
    std::vector<Candidate> Chosen;
    for (auto [Index, F] : enumerate(Now.Findings)) {
      if (!F.Repair || (F.Repair->OnNote && !CommandLine.FixNotes))
        continue;
      Mark Where = Harm.markOf(F);
      unsigned Line = std::get<unsigned>(Where);
      std::string ID;
      for (unsigned N = 1; ID.empty() || !TakenIDs.insert(ID).second; ++N)
        ID = formatv("{0}:{1}:{2}:{3}:{4}", F.Check, F.Repair->Kind,
                     asUtf8(sys::path::filename(F.Where.File)), Line, N);
      for (const Edit &E : F.Repair->Edits)
        if (isConfigured(E.File))
          Reasons[ID] = "it would edit a header that the build generates";
        else if (Error Unusable = open(E.File).takeError())
          return Unusable;
      if (is_contained(CommandLine.SkippedFixes, ID))
        Skipped.insert(Where);
      else
        (Reasons.count(ID) ? Withheld : Chosen)
            .push_back({{ID, unsigned(Rounds.size()), F.Check, F.Repair->Kind,
                         F.Where.File, Line},
                        Index,
                        *F.Repair});
    }
    keepDisjoint(Chosen);
    return Chosen;
  }

  /// The parser made the text from a template, so the disk gave no digest.
  bool isConfigured(const std::string &Path) const {
    auto Linted = LintedDigests.find(Path);
    return Linted != LintedDigests.end() && Linted->second.count("");
  }

  static void keepDisjoint(std::vector<Candidate> &Fixes) {
    EditSet Edits;
    erase_if(Fixes, [&](const Candidate &C) { return !Edits.add(C.Repair); });
  }

  static auto editsOf(ArrayRef<Candidate> Fixes) {
    EditSet Edits;
    for (const Candidate &C : Fixes)
      Edits.add(C.Repair);
    return Edits.byFile();
  }

  const Round &addRound(ArrayRef<Candidate> Fixes) {
    for (const auto &[Path, InFile] : editsOf(Fixes))
      cantFail(Files.open(Path)).apply(InFile);
    Round &New = Rounds.emplace_back(Round{Fixes, Lint()});
    New.NewFindings = Harm.newFindings(New.State.Outcomes);
    return New;
  }

  void undoRound() {
    for (const auto &[Path, InFile] : editsOf(Rounds.back().Fixes))
      cantFail(Files.open(Path)).undo();
    Rounds.pop_back();
  }

  /// Tells what harm a round did, or is empty.
  using Test = function_ref<std::string(const Round &)>;

  std::string trial(ArrayRef<Candidate> Fixes, Test HarmOf) {
    std::string Seen = HarmOf(addRound(Fixes));
    undoRound();
    return Seen;
  }

  /// Fixes do harm together. Returns the index of one that starts it when it
  /// joins those before it.
  size_t bisect(ArrayRef<Candidate> Fixes, Test HarmOf) {
    ArrayRef<Candidate> AllButLast = Fixes.drop_back();
    return partition_point(
               AllButLast,
               [&](const Candidate &Last) {
                 return trial({Fixes.begin(), &Last + 1}, HarmOf).empty();
               }) -
           Fixes.begin();
  }

  /// Adds a round with those of Chosen that compile, unless a fix is dropped:
  /// that may make room for another, so they are chosen anew.
  Error applyRound(std::vector<Candidate> Chosen) {
    for (size_t Dropped = Reasons.size(); Dropped == Reasons.size();) {
      std::map<size_t, std::string> Damaged;
      std::set<std::pair<std::string, std::string>> Undeclared;
      for (auto [Unit, Now] : enumerate(addRound(Chosen).State.Outcomes))
        for (const Problem &P : Harm.newErrors(Now, Unit)) {
          Damaged.try_emplace(Unit, P.Message);
          if (const SourceFile *File = Files.find(P.File))
            Undeclared.emplace(P.File, runtimeNameAt(P, File->text()));
        }
      if (Damaged.empty())
        break;
      undoRound();

      bool Completed = false;
      for (const auto &[Path, Name] : Undeclared)
        for (Candidate &C : Chosen)
          Completed |=
              !Name.empty() &&
              includeRuntime(C.Repair, Name, Path, Files.find(Path)->text());
      if (Completed) {
        keepDisjoint(Chosen);
        continue;
      }
      std::set<std::string> Waiting;
      for (const auto &[Unit, Damage] : Damaged)
        if (Error E = findBreakingFix(Unit, Damage, Chosen, Waiting))
          return E;
      erase_if(Chosen,
               [&](const Candidate &C) { return Waiting.count(C.Record.ID); });
    }
    return Error::success();
  }

  /// Drops the fix that keeps a unit from compiling. Fixes that compile alone
  /// can also clash, say by choosing the same new name. Then the later ones
  /// wait for a round in which they see the others' work.
  Error findBreakingFix(size_t Unit, StringRef Damage,
                        ArrayRef<Candidate> Chosen,
                        std::set<std::string> &Waiting) {
    const Outcome &Before = Rounds.back().State.Outcomes[Unit];
    std::string Name = Before.Linted->File;
    std::set<std::string> Included = Before.files();
    std::vector<Candidate> Suspects;
    copy_if(Chosen, std::back_inserter(Suspects), [&](const Candidate &C) {
      return any_of(C.Repair.Edits,
                    [&](const Edit &E) { return Included.count(E.File); });
    });
    if (Suspects.empty())
      return createStringError(Name + " now fails: " + Damage);

    auto FirstError = [&](const Round &R) {
      std::vector<Problem> New = Harm.newErrors(R.State.Outcomes[Unit], Unit);
      return New.empty() ? "" : New.front().Message;
    };
    size_t Culprit = bisect(Suspects, FirstError);
    std::string Alone = trial(Suspects[Culprit], FirstError);
    if (Alone.empty() && Culprit > 0)
      for (const Candidate &Late : drop_begin(Suspects, Culprit))
        Waiting.insert(Late.Record.ID);
    else
      Reasons[Suspects[Culprit].Record.ID] =
          formatv("{0} would not compile: {1}", sys::path::filename(Name),
                  Alone.empty() ? Damage : Alone);
    return Error::success();
  }

  /// One fix may uncover a finding for the next, so only a finding that is left
  /// in the end counts. Goes back to before the round that brought it.
  bool dropCauseOfNewFinding() {
    auto Left = find_if(Rounds.back().NewFindings, [&](const auto &Each) {
      return !Skipped.count(Each.first);
    });
    if (Left == Rounds.back().NewFindings.end())
      return false;
    Mark Where = Left->first;
    auto MessageIn = [&](const Round &R) {
      auto Found = R.NewFindings.find(Where);
      return Found == R.NewFindings.end() ? "" : Found->second;
    };
    const auto &[File, Line, Check] = Where;
    std::string Reason =
        formatv("it would bring a new finding at {0}:{1}: {2} ({3})",
                sys::path::filename(File), Line, Left->second, Check);
    std::vector<Candidate> Suspects;
    while (Rounds.back().NewFindings.count(Where)) {
      Suspects = Rounds.back().Fixes;
      undoRound();
    }
    Reasons[Suspects[bisect(Suspects, MessageIn)].Record.ID] = Reason;
    return true;
  }

  const Options &CommandLine;
  Workspace &Files;
  function_ref<LintState()> Lint;
  FixHarm Harm;
  /// The first is the start, and has no fixes.
  std::vector<Round> Rounds;
  /// Why fixes were dropped, by id.
  std::map<std::string, std::string> Reasons;
  /// Of the latest findings, those whose fix is dropped, and those whose fix
  /// the user leaves out.
  std::vector<Candidate> Withheld;
  std::set<Mark> Skipped;
  /// What the latest lint read, for the files that open() has yet to compare.
  std::map<std::string, std::set<std::string>> LintedDigests;
};

} // namespace

Expected<FixedState> applyFixes(const LintState &Start,
                                const Options &CommandLine, Workspace &Files,
                                function_ref<LintState()> Lint) {
  Fixer Session(Start, CommandLine, Files, Lint);
  if (Error E = Session.run())
    return E;
  return Session.result();
}

Expected<FixedState> rehearseFixes(const LintState &Start, Options CommandLine,
                                   Workspace &Files,
                                   function_ref<LintState()> Lint) {
  CommandLine.FixNotes = true;
  Fixer Session(Start, CommandLine, Files, Lint);
  if (Error E = Session.run())
    return E;
  std::vector<DroppedFix> Dropped = Session.result().Dropped;
  return FixedState{Session.takeBack(), {}, std::move(Dropped)};
}

} // namespace cuda_tidy
