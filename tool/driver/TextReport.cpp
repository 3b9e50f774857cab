#include "tool/driver/TextReport.h"
#include "tool/compile/Paths.h"
#include "tool/driver/Help.h"
#include "tool/report/Portable.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr size_t MaxQuotedLine = 400;

/// The user's text must neither steer the terminal nor forge a line of output.
std::string printable(std::string Text) {
  for (char &C : Text)
    if (C != '\t' && isASCII(C) && !isPrint(C))
      C = '?';
  return Text;
}

/// Fill under each character of Text. Tabs are kept so that columns agree.
std::string underneath(StringRef Text, char Fill) {
  bool IsUtf8 = json::isUTF8(Text);
  std::string Line;
  for (char C : Text)
    if (!IsUtf8 || (C & 0xC0) != 0x80)
      Line += C == '\t' ? C : Fill;
  return Line;
}

void printSource(const Span &Where, raw_ostream &OS) {
  StringRef Line = Where.LineText;
  if (Line.empty() || Line.size() > MaxQuotedLine)
    return;
  size_t End = Where.EndLine > Where.Line ? Line.size()
               : Where.EndColumn          ? Where.EndColumn - 1
                                          : 0;
  OS << formatv("{0,5} | {1}\n      | ", Where.Line, printable(Line.str()))
     << underneath(Line.take_front(Where.Column - 1), ' ');
  OS.changeColor(raw_ostream::GREEN, /*Bold=*/true)
      << '^' << underneath(Line.slice(Where.Column, End), '~');
  OS.resetColor() << '\n';
}

StringRef summaryOf(StringRef Kind) {
  const FixKindInfo *Info = findFixKind(Kind);
  return Info ? Info->Summary : "edit the code";
}

StringRef adviceFor(Problem::Cause Why, const Unit &Source) {
  switch (Why) {
  case Problem::Cause::MissingHeader:
    if (is_contained(Source.Flags, "-D__CUDA_TIDY_NO_TOOLKIT"))
      return "give its folder with '-- -I DIR' or, if it is part of the CUDA "
             "Toolkit, give one with --cuda-path";
    return "give its folder with '-- -I DIR', or the build folder with -p";
  case Problem::Cause::CompileError:
    return "if the file compiles, give its flags after '--', or the build "
           "folder with -p";
  case Problem::Cause::OverBudget:
    return "split the function";
  case Problem::Cause::BadNoLint:
    return "pair the comments";
  }
  llvm_unreachable("unknown cause");
}

} // namespace

TextReport::TextReport(const Options &CommandLine)
    : AllowPartial(CommandLine.AllowPartial),
      IsConcise(CommandLine.Output == Format::Concise),
      WorkingFolders{realPath("."), absolutePath(".")} {
  for (const std::string &Path : CommandLine.Paths)
    Spellings.try_emplace(realPath(absolutePath(Path)), Path);
}

std::string TextReport::nameOf(const std::string &File) const {
  if (auto Spelled = Spellings.find(File); Spelled != Spellings.end())
    return printable(Spelled->second);
  StringRef Name = File;
  for (const std::string &Folder : WorkingFolders)
    if (Name.consume_front(Folder + "/"))
      break;
  return printable(Name.str());
}

void TextReport::printMessage(const Span &Where, StringRef Level,
                              const Twine &Text, raw_ostream &OS) const {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  if (!Where.File.empty()) {
    OS << nameOf(Where.File);
    for (unsigned Number : {Where.Line, Where.Column})
      if (Number)
        OS << ':' << Number;
    OS << ": ";
  }
  OS.changeColor(Level == "error"     ? raw_ostream::RED
                 : Level == "warning" ? raw_ostream::MAGENTA
                                      : raw_ostream::CYAN,
                 /*Bold=*/true)
      << Level << ": ";
  OS.resetColor() << printable(Text.str()) << '\n';
  if (!IsConcise)
    printSource(Where, OS);
}

void TextReport::printFinding(const Finding &F, raw_ostream &OS) const {
  printMessage(F.Where, "warning", F.Message + " [" + F.Check + "]", OS);
  if (IsConcise)
    return;
  for (const Note &N : F.Notes)
    printMessage(N.Where, "note", N.Message, OS);
  if (F.Repair)
    OS << "      = " << (F.Repair->OnNote ? "--fix-notes" : "--fix") << ": "
       << summaryOf(F.Repair->Kind) << '\n';
}

void TextReport::printStatistics(ArrayRef<Finding> Findings, raw_ostream &OS) {
  struct Tally {
    size_t All = 0, Fix = 0, FixNotes = 0;
  };
  std::map<StringRef, Tally> ByCheck;
  for (const Finding &F : Findings) {
    Tally &Of = ByCheck[F.Check];
    ++Of.All;
    if (F.Repair)
      ++(F.Repair->OnNote ? Of.FixNotes : Of.Fix);
  }
  std::vector<std::pair<StringRef, Tally>> Rows(ByCheck.begin(), ByCheck.end());
  llvm::sort(Rows, [](const auto &A, const auto &B) {
    return std::tie(B.second.All, A.first) < std::tie(A.second.All, B.first);
  });
  for (const auto &[Check, Of] : Rows) {
    OS << formatv("{0,6}  {1}", Of.All, Check);
    if (Of.Fix)
      OS << ", " << Of.Fix << " with --fix";
    if (Of.FixNotes)
      OS << ", " << Of.FixNotes << " with --fix-notes";
    OS << '\n';
  }
}

void TextReport::printNotice(const Note &N, raw_ostream &OS) const {
  printMessage(N.Where, "notice", N.Message, OS);
}

void TextReport::printApplied(const AppliedFix &Applied,
                              raw_ostream &OS) const {
  printMessage({Applied.File, Applied.Line}, "fixed",
               summaryOf(Applied.Kind) + " [" + Applied.Check + "]", OS);
}

std::string TextReport::describe(const Problem &P) const {
  if (P.File.empty())
    return P.Message;
  return formatv("{0} ({1}:{2})", P.Message, nameOf(P.File), P.Line);
}

std::optional<Gap> TextReport::gapIn(const Outcome &O) const {
  if (!O.failure().empty())
    return Gap{O.Linted->File, ("not analysed: " + O.failure()).str()};
  std::vector<Problem> Problems = O.problems();
  if (Problems.empty())
    return std::nullopt;

  // Later compile errors mostly follow from the first; all else is named.
  size_t Errors = count_if(Problems, std::mem_fn(&Problem::stopsCompiler));
  std::vector<std::string> Causes;
  for (const Problem &P : Problems)
    if (Causes.empty() || !P.stopsCompiler())
      Causes.push_back(describe(P));
  if (Errors > 1)
    Causes.front() +=
        ", and " + countOf(Errors - 1, "more error", "more errors");
  return Gap{O.Linted->File,
             formatv("partly analysed: {0}; {1}", join(Causes, "; "),
                     adviceFor(Problems.front().Why, O.Linted->Source)),
             !AllowPartial};
}

void TextReport::printGap(const Gap &G, raw_ostream &OS) const {
  printMessage({G.File}, G.IsError ? "error" : "notice", G.Message, OS);
}

std::string countOf(size_t Count, StringRef One, StringRef Many) {
  return formatv("{0} {1}", Count, Count == 1 ? One : Many);
}

} // namespace cuda_tidy
