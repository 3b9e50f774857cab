// --format=github: workflow commands, which GitHub Actions shows on the diff.
#include "tool/report/Portable.h"
#include "tool/report/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {

/// The runner decodes only these characters, and more in a property than in
/// the message.
static constexpr StringLiteral MessageSpecials = "%\r\n";
static constexpr StringLiteral PropertySpecials = "%\r\n:,";

static std::string escape(StringRef Text, StringRef Specials) {
  std::string Result;
  for (char C : asUtf8(Text))
    Result += Specials.contains(C) ? "%" + toHex(StringRef(&C, 1))
                                   : std::string(1, C);
  return Result;
}

void writeGitHub(const Report &R, raw_ostream &OS) {
  auto StartCommand = [&](StringRef Level, StringRef Title, StringRef File) {
    OS << "::" << Level
       << " file=" << escape(reportPath(File, R.Root), PropertySpecials)
       << ",title=" << escape(Title, PropertySpecials);
  };
  // A step gets ten annotations of a level. The rest are seen only in the log,
  // which shows nothing but the message.
  auto EndCommand = [&](StringRef File, const std::string &Message) {
    OS << "::" << escape(reportPath(File, R.Root) + Message, MessageSpecials)
       << '\n';
  };
  for (const Finding &F : R.Findings) {
    const Span &Where = F.Where;
    StartCommand("warning", F.Check, Where.File);
    OS << ",line=" << Where.Line;
    // An annotation has columns only if it stays on one line.
    if (Where.EndLine > Where.Line)
      OS << ",endLine=" << Where.EndLine;
    else
      OS << ",col=" << Where.Column;
    if (Where.EndLine == Where.Line)
      OS << ",endColumn=" << Where.EndColumn;
    EndCommand(Where.File, formatv(":{0}:{1}: {2}", Where.Line, Where.Column,
                                   messageWithNotes(F, R.Root)));
  }
  for (const Gap &G : R.Gaps) {
    StartCommand(G.IsError ? "error" : "notice", "cuda-tidy", G.File);
    EndCommand(G.File, ": " + G.Message);
  }
}

} // namespace cuda_tidy
