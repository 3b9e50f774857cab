#include "tool/validate/Linter.h"
#include "tool/RealPath.h"
#include "tool/Text.h"
#include "tool/validate/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::validate {

Expected<FixedCopy> Linter::fix(const Tree &Files,
                                ArrayRef<std::string> SkippedIds) {
  // The copy repeats the whole original path, so that .clang-tidy files apply
  // and inherit as they do there.
  std::string Mirror = Scratch.path("copy");
  bool InCopy = Request.Database.empty();
  std::string Root =
      InCopy ? resolvePath("/", Mirror + Request.Root) : Request.Root;
  std::string LogPath = Scratch.path("fixes.json");
  std::ignore = sys::fs::remove(LogPath);
  if (InCopy)
    if (Error Failure = joinErrors(writeTree(Mirror, Request.Configurations),
                                   writeTree(Root, Files)))
      return Failure;

  Command Lint{Request.Command, resolvePath(Root, Request.Directory)};
  append_values(Lint.Arguments, InCopy ? "--fix" : "--diff", "--fix-notes",
                "--fix-log=" + LogPath);
  if (!InCopy)
    append_values(Lint.Arguments, "-p", Request.Database);
  for (const std::string &Id : SkippedIds)
    Lint.Arguments.push_back("--skip-fix=" + Id);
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

  Expected<File> LogText = readFile(LogPath);
  if (!LogText)
    return LogText.takeError();
  Expected<FixLog> Log = parseFixLog(LogText->Bytes);
  if (!Log)
    return createFileError("cuda-tidy's log of fixes", Log.takeError());
  FixedCopy Result{std::move(*Log), Files};
  auto MakeRelative = [&](std::string &Path) {
    // The log is JSON, so it spells the root in UTF-8.
    Path =
        relativePath(asUtf8(Root), resolvePath(asUtf8(Lint.Directory), Path));
  };
  for (Fix &F : Result.Applied)
    MakeRelative(F.File);
  for (Finding &F : Result.Remaining)
    MakeRelative(F.File);
  if (InCopy)
    for (auto &[Name, Content] : Result.Files)
      if (Error Failure = readFile(resolvePath(Root, Name)).moveInto(Content))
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
