#include "tool/validate/Sanitizer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include <future>

using namespace llvm;

namespace cuda_tidy::validate {
namespace {

constexpr SanitizerTool Tools[] = {
    {"memcheck", "overflow", "", ""},
    {"synccheck", "wrong barrier", "divergent-barrier", "sync"},
    {"racecheck", "race", "-barrier", "__shared__"},
    {"initcheck", "read of uninitialized memory", "uninitialized", ""}};

/// Why the tool cannot be trusted; empty if it can.
std::string tryOut(StringRef Sanitizer, const SanitizerTool &Tool,
                   const std::string &Canary) {
  for (bool Planted : {false, true}) {
    Command Run{{Canary}};
    Run.Seconds = 120;
    if (Planted)
      Run.Arguments.push_back(Tool.Name.str());
    Expected<std::string> Complaint =
        sanitize(Sanitizer, Tool, Run, Canary + "." + Tool.Name.str());
    if (!Complaint)
      return toString(Complaint.takeError());
    if (Complaint->empty() == Planted)
      return Planted ? "it missed a planted " + Tool.Planted.str()
                     : StringRef(*Complaint).split('\n').first.str();
  }
  return "";
}

/// Whether a line that sums a process up counts anything; nothing for others.
std::optional<bool> countsFaults(StringRef Line, bool WithWarnings) {
  if (Line.consume_front("ERROR SUMMARY: "))
    return !Line.starts_with("0 ");
  // "RACECHECK SUMMARY: 2 hazards displayed (1 error, 1 warning)"
  if (Line.starts_with("RACECHECK SUMMARY: "))
    return !Line.contains("(0 error") ||
           (WithWarnings && !Line.contains(", 0 warning"));
  return std::nullopt;
}

} // namespace

ArrayRef<SanitizerTool> sanitizerTools() { return Tools; }

Error findSanitizer(Machine &M, const ScratchFolder &Scratch) {
  std::optional<std::string> Path = findTool(M, "compute-sanitizer");
  if (!Path)
    return createStringError("it is not installed");
  Expected<std::string> Canary = buildCanary(M, Scratch.path("canary"), {});
  if (!Canary)
    return Canary.takeError();
  std::vector<std::future<std::string>> Trials;
  for (const SanitizerTool &Tool : Tools)
    Trials.push_back(std::async(std::launch::async, tryOut, *Path,
                                std::cref(Tool), *Canary));
  if (std::string Why = Trials.front().get(); !Why.empty())
    return createStringError("it does not work here: " + Why);
  for (auto [Tool, Trial] : drop_begin(zip(Tools, Trials)))
    if (std::string Why = Trial.get(); !Why.empty())
      M.ToolObstacles[Tool.Name.str()] = "it does not work here: " + Why;
  M.Sanitizer = *Path;
  return Error::success();
}

std::vector<const SanitizerTool *> toolsFor(const Machine &M,
                                            const Program &P) {
  std::vector<const SanitizerTool *> Chosen;
  for (const SanitizerTool &Tool : Tools) {
    // A driver is about one finding, and its data is made up.
    bool Applies =
        P.Test
            ? StringRef(P.Test->Check).contains(Tool.Subject)
            : any_of(concat<const Tree::value_type>(P.Before, P.After),
                     [&](const auto &Entry) {
                       return StringRef(Entry.second.Bytes).contains(Tool.Sign);
                     });
    if (Applies && !M.Sanitizer.empty() &&
        !M.ToolObstacles.count(Tool.Name.str()))
      Chosen.push_back(&Tool);
  }
  return Chosen;
}

Expected<std::string> sanitize(StringRef Sanitizer, const SanitizerTool &Tool,
                               Command Run, const std::string &LogPath,
                               bool WithinWarps) {
  std::ignore = sys::fs::remove(LogPath);
  std::vector<std::string> Words = {Sanitizer.str(),
                                    "--tool",
                                    Tool.Name.str(),
                                    "--target-processes",
                                    "all",
                                    "--print-limit",
                                    "1",
                                    "--show-backtrace",
                                    "no",
                                    "--log-file",
                                    LogPath};
  // Failed calls are the probe's business: it knows which ones were handled.
  if (Tool.Name == "memcheck")
    append_values(Words, "--report-api-errors", "no");
  // To copy a struct's padding or a buffer's unused tail is no mistake.
  if (Tool.Name == "initcheck")
    append_values(Words, "--check-api-memory-access", "no");
  if (Tool.Name == "racecheck" && !WithinWarps)
    append_values(Words, "--print-level", "error");
  Run.Arguments.insert(Run.Arguments.begin(), Words.begin(), Words.end());
  Expected<Completion> Result = execute(Run);
  if (!Result)
    return Result.takeError();
  std::string Log =
      expectedToOptional(readFile(LogPath)).value_or(File()).Bytes;

  std::string Complaint;
  std::optional<bool> Clean;
  for (StringRef Line : split(Log, '\n')) {
    Line = Line.ltrim('=').trim();
    if (std::optional<bool> Faults = countsFaults(Line, WithinWarps))
      Clean = Clean.value_or(true) && !*Faults;
    else if (!Line.empty() && Line != "COMPUTE-SANITIZER")
      Complaint += (Line + "\n").str();
  }
  if (Clean == false)
    return Complaint.empty() ? "errors" : Complaint;
  if (Clean && Result->succeeded())
    return "";
  return createStringError(Complaint.empty() || Result->hitLimit()
                               ? Result->describe()
                               : StringRef(Complaint).split('\n').first.str());
}

} // namespace cuda_tidy::validate
