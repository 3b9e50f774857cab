#include "tool/validate/Linter.h"
#include "tool/RealPath.h"
#include "tool/Text.h"
#include "tool/validate/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::validate {

std::string Linter::root() const {
  // The copy repeats the whole original path, so that .clang-tidy files apply
  // and inherit as they do there.
  return Request.Database.empty()
             ? resolvePath("/", Scratch.path("copy") + Request.Root)
             : Request.Root;
}

void Linter::makeRelative(std::string &Path) const {
  // The linter writes JSON, so it spells the root in UTF-8.
  Path = relativePath(
      asUtf8(root()),
      resolvePath(asUtf8(resolvePath(root(), Request.Directory)), Path));
}

Expected<std::string> Linter::run(const Tree &Files,
                                  ArrayRef<std::string> Options) {
  std::string Mirror = Scratch.path("copy");
  Command Lint{Request.Command, resolvePath(root(), Request.Directory)};
  append_range(Lint.Arguments, Options);
  if (!Request.Database.empty())
    append_values(Lint.Arguments, "-p", Request.Database);
  else if (Error Failure = joinErrors(writeTree(Mirror, Request.Configurations),
                                      writeTree(root(), Files)))
    return Failure;
  // Even with no flags, so that no compile database leads to the originals.
  Lint.Arguments.emplace_back("--");
  append_range(Lint.Arguments, Request.Flags);
  Expected<Completion> Run = execute(Lint);
  if (!Run)
    return Run.takeError();
  if (Run->How != Completion::Exited || Run->Code > 1)
    return createStringError(
        "cuda-tidy failed (" + Run->describe() + "):\n" +
        join(split(StringRef(Run->Err).trim().take_back(4000), Mirror), ""));
  return std::move(Run->Out);
}

Expected<std::vector<PlannedFinding>> Linter::find(const Tree &Files) {
  Expected<std::string> Report = run(Files, {"--format=json"});
  if (!Report)
    return Report.takeError();
  Expected<std::vector<PlannedFinding>> Findings = parseFindings(*Report);
  if (!Findings)
    return createFileError("cuda-tidy's report", Findings.takeError());
  for (PlannedFinding &F : *Findings)
    makeRelative(F.File);
  return Findings;
}

Expected<FixedCopy> Linter::fix(const Tree &Files,
                                ArrayRef<std::string> SkippedIds) {
  bool InCopy = Request.Database.empty();
  std::string LogPath = Scratch.path("fixes.json");
  std::ignore = sys::fs::remove(LogPath);
  std::vector<std::string> Options = {InCopy ? "--fix" : "--diff",
                                      "--fix-notes", "--fix-log=" + LogPath};
  for (const std::string &Id : SkippedIds)
    Options.push_back("--skip-fix=" + Id);
  if (Error Failure = run(Files, Options).takeError())
    return Failure;

  Expected<File> LogText = readFile(LogPath);
  if (!LogText)
    return LogText.takeError();
  Expected<FixLog> Log = parseFixLog(LogText->Bytes);
  if (!Log)
    return createFileError("cuda-tidy's log of fixes", Log.takeError());
  FixedCopy Result{std::move(*Log), Files};
  for (Fix &F : Result.Applied)
    makeRelative(F.File);
  for (Finding &F : Result.Remaining)
    makeRelative(F.File);
  if (InCopy)
    for (auto &[Name, Content] : Result.Files)
      if (Error Failure = readFile(resolvePath(root(), Name)).moveInto(Content))
        return Failure;
  if (Error Failure = takeFixedFiles(Result))
    return Failure;
  return Result;
}

Error Linter::takeFixedFiles(FixedCopy &Result) const {
  if (Result.FixedFiles.empty())
    return Error::success();
  std::map<std::string, std::string> Unused = Result.FixedFiles;
  for (auto &[Name, Content] : Result.Files) {
    auto Fixed = Result.FixedFiles.find(
        asUtf8(realPath(resolvePath(Request.Root, Name))));
    if (Fixed == Result.FixedFiles.end())
      continue;
    if (!tryGetFromHex(Fixed->second, Content.Bytes))
      return createStringError("cuda-tidy's log of fixes is damaged");
    Unused.erase(Fixed->first);
  }
  if (!Unused.empty())
    return createStringError("a fix edits '" + Unused.begin()->first +
                             "', which is not among the files that are copied");
  return Error::success();
}

} // namespace cuda_tidy::validate
