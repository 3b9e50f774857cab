#include "tool/validate/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

void printVerdict(raw_ostream &Out, Verdict V) {
  WithColor(Out,
            passes(V)               ? raw_ostream::GREEN
            : V == Verdict::Refuted ? raw_ostream::RED
                                    : raw_ostream::YELLOW,
            /*Bold=*/true)
      << nameOf(V);
}

void printIndented(raw_ostream &Out, StringRef Text) {
  for (StringRef Line : split(Text.rtrim(), '\n'))
    Out << "    " << printable(Line) << '\n';
}

using Cells = std::vector<std::string>;

/// One side of the table, from the build down to the CUDA errors.
Cells column(StringRef Title, const Evidence &E) {
  if (!E.Run)
    return {Title.str(), "failed", "-", "-", "-", "-"};
  auto Cell = [](const std::optional<std::string> &Trouble, const char *Absent,
                 const char *Good, const char *Bad) {
    return !Trouble ? Absent : Trouble->empty() ? Good : Bad;
  };
  Cells Column = {Title.str(), "ok", E.Run->describe(),
                  Cell(E.Mismatch, "not judged", "as expected", "wrong"),
                  Cell(E.Complaint, "not run", "clean", "errors")};
  constexpr size_t MaxShown = 4;
  ArrayRef<CudaError> Errors = E.Run->Errors;
  for (const CudaError &Failed : Errors.take_front(MaxShown))
    Column.push_back(printable(describe(Failed)));
  if (Errors.size() > MaxShown)
    Column.push_back(formatv("and {0} more", Errors.size() - MaxShown));
  if (Errors.empty())
    Column.emplace_back(E.Run->HadProbe ? "none" : "not collected");
  return Column;
}

void printTable(raw_ostream &Out, const Evidence &Before,
                const Evidence &After) {
  Cells Labels = {"", "build", "end", "output", "sanitizer", "CUDA errors"};
  Cells Left = column("before", Before), Right = column("after", After);
  size_t Width = 0;
  for (const std::string &Cell : Left)
    Width = std::max(Width, Cell.size());
  for (auto [Label, Old, New] : zip_longest(Labels, Left, Right))
    Out << "  " << left_justify(Label.value_or(""), 13)
        << left_justify(Old.value_or(""), New ? Width + 3 : 0)
        << New.value_or("") << '\n';
}

void printExcerpts(raw_ostream &Out, StringRef Side, const Evidence &E) {
  auto Print = [&](StringRef Title, StringRef Text) {
    if (Text.trim().empty())
      return;
    Out << "  " << Side << ", " << Title << ":\n";
    printIndented(Out, Text);
  };
  if (!E.Run)
    return Print("build", E.Build.Out + E.Build.Err);
  Print("output", E.Mismatch.value_or(""));
  Print("compute-sanitizer", E.Complaint.value_or(""));
  Print(GuardPagesName, E.GuardFault.value_or(""));
  if (!E.isRight())
    Print("standard error", StringRef(E.Run->Err).take_back(600));
}

void printMachine(raw_ostream &Out, const Machine &M) {
  if (!M.Obstacle.empty()) {
    Out << "Nothing was run: " << printable(M.Obstacle) << '\n';
    return;
  }
  Out << formatv("{0} ({1}), driver {2}, nvcc {3}\n", M.Gpu, M.Architecture,
                 M.Driver, M.Toolkit);
  if (M.Sanitizer.empty())
    Out << "compute-sanitizer was not used: " << M.SanitizerObstacle << '\n';
  for (const auto &[Tool, Why] : M.ToolObstacles)
    Out << "compute-sanitizer's " << Tool << " was not used: " << Why << '\n';
  if (M.GuardObstacle)
    Out << (M.GuardObstacle->empty() ? "Guard pages took its place."
                                     : "Guard pages were not used: ")
        << *M.GuardObstacle << '\n';
  if (!M.ProbeObstacle.empty())
    Out << "CUDA errors were not collected: " << M.ProbeObstacle << '\n';
  if (M.ReadsPageableMemory)
    Out << "This GPU can use pageable host memory, so giving that to a kernel "
           "does not fail here.\n";
}

void printTotals(raw_ostream &Out, StringRef What,
                 const std::map<Verdict, size_t> &Counts) {
  if (Counts.empty())
    return;
  Out << What << ": ";
  interleaveComma(Counts, Out, [&](const auto &Entry) {
    Out << Entry.second << ' ' << nameOf(Entry.first);
  });
  Out << '\n';
}

} // namespace

std::string printable(StringRef Text) {
  std::string Result;
  for (unsigned char C : Text) {
    if ((C >= ' ' && C != 0x7F) || C == '\n' || C == '\t')
      Result += C;
    else if (C != '\r')
      Result += "\\x" + utohexstr(C, /*LowerCase=*/false, 2);
  }
  return Result;
}

std::string describe(const Fix &F) {
  return formatv("{0}:{1}: {2} [{3}]", F.File, F.Line, F.Kind, F.Check);
}

void printDetails(raw_ostream &Out, const Judgement &J) {
  const Program &P = *J.Subject;
  if (P.Test)
    Out << "  finding: " << printable(P.Test->Message) << '\n';
  if (J.Before && J.After) {
    printTable(Out, *J.Before, *J.After);
    if (!P.Diff.empty())
      printExcerpts(Out, "before", *J.Before);
    printExcerpts(Out, "after", *J.After);
  }
  for (auto [F, R] : zip(P.Fixes, J.Fixes)) {
    Out << "  " << printable(describe(F)) << ": ";
    printVerdict(Out, R.Result);
    if (R.Group)
      Out << " in group " << R.Group;
    if (!R.Reason.empty() && R.Reason != J.Reason)
      Out << " (" << printable(R.Reason) << ')';
    Out << '\n';
  }
  for (const Finding &F : P.Remaining)
    Out << printable(formatv("  {0}:{1}: remains: {2} [{3}]\n", F.File, F.Line,
                             F.Message, F.Check)
                         .str());
  for (const std::string &Caveat : J.Caveats)
    Out << "  note: " << printable(Caveat) << '\n';
  if (!P.Diff.empty())
    printIndented(Out, P.Diff);
}

void printText(raw_ostream &Out, const Machine &M, ArrayRef<Judgement> All,
               bool Brief) {
  std::map<Verdict, size_t> Programs, Fixes;
  for (const Judgement &J : All) {
    Out << printable(J.Subject->Name) << ": ";
    printVerdict(Out, J.Result);
    if (J.Result != Verdict::NotRun)
      Out << " (" << printable(J.Reason) << ')';
    Out << '\n';
    if (!Brief || !J.Caveats.empty() ||
        (!J.passesInFull() && J.Result != Verdict::NotRun)) {
      printDetails(Out, J);
      Out << '\n';
    }
    ++Programs[J.Result];
    for (const FixRuling &R : J.Fixes)
      ++Fixes[R.Result];
  }
  printMachine(Out, M);
  printTotals(Out, "Programs", Programs);
  printTotals(Out, "Fixes", Fixes);
}

} // namespace cuda_tidy::validate
