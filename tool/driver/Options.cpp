#include "tool/driver/Options.h"
#include "tool/cache/Encoding.h"
#include "tool/compile/Paths.h"
#include "tool/compile/SourceTree.h"
#include "tool/driver/Help.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr uint64_t Mebibyte = 1 << 20;

constexpr const char *Overview =
    R"(finds and fixes misuse of CUDA memory

  cuda-tidy [options] [FILE|DIR ...] [-- compiler flags, nvcc's or Clang's]
  cuda-tidy write-database [-o FILE] [options] [FILE|DIR ...] [-- flags]

With no path, the working folder is linted; - is standard input. write-database
writes the compile commands, translated for stock clang-tidy and clangd.

Exit status: 0 clean or all fixed, 1 findings, 2 bad usage or a file that was
not wholly analysed.
)";

/// LLVM's libraries register thousands of options that mean nothing here.
void forgetLibraryOptions() {
  auto &Registered = cl::getRegisteredOptions();
  for (auto It = Registered.begin(); It != Registered.end();) {
    auto Current = It++;
    if (!is_contained({"help", "h", "version"}, Current->second->ArgStr))
      Registered.erase(Current);
  }
}

std::string defaultCacheFolder() {
  SmallString<128> Folder;
  if (!sys::path::cache_directory(Folder))
    return "";
  sys::path::append(Folder, "cuda-tidy");
  return std::string(Folder);
}

template <class T> std::optional<T> ifGiven(const cl::opt<T> &Option) {
  if (!Option.getNumOccurrences())
    return std::nullopt;
  return Option.getValue();
}

/// The reason why these options make no sense together, if there is one.
const char *findConflict(const Options &O) {
  if (O.Diff && !O.isForPeople())
    return "--diff and --format both write to standard output";
  if (O.Statistics && !O.isForPeople())
    return "--statistics and --format both write to standard output";
  if (O.ListFiles &&
      (O.editsCode() || !O.isForPeople() || !O.NewBaselineFile.empty()))
    return "--list-files lints nothing, so it cannot fix or write a report";
  if (O.UnsavedText && O.editsCode() && !O.isForPeople())
    return "the fixed source and --format both go to standard output";
  if (O.UnsavedText && (!O.ChangedSince.empty() || !O.NewBaselineFile.empty()))
    return "standard input cannot be used with --changed-since or "
           "--write-baseline";
  if (O.Shards > 1 && !O.NewBaselineFile.empty())
    return "--write-baseline cannot be used with --shard";
  if (!O.BaselineFile.empty() && !O.NewBaselineFile.empty())
    return "--baseline and --write-baseline cannot be used together";
  if (!O.NewBaselineFile.empty() && (O.Diff || !O.ChangedSince.empty()))
    return "--write-baseline cannot be used with --diff or --changed-since";
  if (!O.TimeoutSeconds || !O.MaxFileSize || !O.CacheSize)
    return "--timeout, --max-file-size and --cache-size must be at least 1";
  return nullptr;
}

Error readShard(StringRef Text, Options &O) {
  auto [Index, Count] = Text.split('/');
  if (Index.getAsInteger(10, O.Shard) || Count.getAsInteger(10, O.Shards) ||
      O.Shard < 1 || O.Shard > O.Shards)
    return createStringError("--shard takes K/N, with K from 1 to N, not '" +
                             Text + "'");
  return Error::success();
}

/// Takes standard input for the text of the file Name.
Error readSource(StringRef Name, bool IsFromEditor, Options &O) {
  if (O.Paths.size() > 1 || (O.Paths.size() == 1 && O.Paths.front() != "-"))
    return createStringError(
        "standard input cannot be linted together with other paths");
  std::string Path = absolutePath(Name);
  if (sys::fs::is_directory(Path) ||
      !sys::fs::is_directory(sys::path::parent_path(Path)))
    return createStringError("--stdin-filename: '" + Name +
                             "' is not a file's name in a folder that exists");
  O.Paths = {Name.str()};
  auto Input = MemoryBuffer::getSTDIN();
  if (!Input)
    return createFileError("standard input", Input.getError());
  StringRef Bytes = (*Input)->getBuffer();
  if (IsFromEditor && !decode(Bytes, O.Editor.emplace()))
    return createStringError("cuda-clangd is of another build; restart it");
  O.UnsavedText = IsFromEditor ? O.Editor->Text : Bytes.str();
  return Error::success();
}

std::nullopt_t refuse(const Twine &Cause) {
  errs() << "cuda-tidy: error: " << Cause << '\n';
  return std::nullopt;
}

} // namespace

std::optional<Options> parseCommandLine(int Count, const char **Arguments) {
  Options O;
  std::vector<const char *> Own(Arguments, Arguments + Count);
  auto Dashes = find_if(Own, [](StringRef Word) { return Word == "--"; });
  if (Dashes != Own.end())
    O.Compile.CompilerFlags.assign(Dashes + 1, Own.end());
  Own.erase(Dashes, Own.end());

  forgetLibraryOptions();
  using cl::cat;
  using cl::desc;
  using cl::value_desc;
  using Flag = cl::opt<bool>;
  using Number = cl::opt<unsigned>;
  using Text = cl::opt<std::string>;
  using TextList = cl::list<std::string>;

  TextList Paths(cl::Positional, desc("[FILE|DIR ...]"));

  cl::OptionCategory Choosing("Files");
  TextList Excludes("exclude", value_desc("patterns"), cat(Choosing),
                    desc("Leave out these files, written as in .gitignore"));
  Flag ListFiles("list-files", cat(Choosing),
                 desc("List what is linted, and why the rest is not"));
  Text StdinFilename("stdin-filename", value_desc("file"), cat(Choosing),
                     cl::init("stdin.cu"),
                     desc("Lint standard input as if it were this file"));
  Text Shard("shard", value_desc("K/N"), cat(Choosing), cl::init("1/1"),
             desc("Lint the Kth of N parts of the files"));
  Flag Editor("editor", cl::ReallyHidden);

  cl::OptionCategory Checking("Checks");
  TextList Checks("checks", value_desc("globs"), cat(Checking),
                  desc("Switch checks on or off: '-*,cuda-string-symbol'"));
  Text ConfigFile("config-file", value_desc("file"), cat(Checking),
                  desc("Use this file in place of .clang-tidy"));
  Text HeaderFilter("header-filter", value_desc("regex"), cat(Checking),
                    desc("Report only in headers whose path matches"));
  Text ExcludeHeaderFilter("exclude-header-filter", value_desc("regex"),
                           cat(Checking),
                           desc("Do not report in headers whose path matches"));
  Flag ListChecks("list-checks", cat(Checking),
                  desc("List the enabled checks"));
  Text Explain("explain", value_desc("check"), cat(Checking),
               desc("Print the manual page of a check"));
  Flag DumpFacts("dump-facts", cat(Checking),
                 desc("Print what the analysis knows to standard error"));

  cl::OptionCategory Compiling("Compiling");
  Text BuildPath("p", value_desc("path"), cat(Compiling),
                 desc("Build folder, or compile_commands.json"));
  TextList ExtraArgs("extra-arg", value_desc("flag"), cat(Compiling),
                     desc("Add a Clang flag to every command"));
  Text CudaPath("cuda-path", value_desc("folder"), cat(Compiling),
                desc("The CUDA Toolkit to parse with"));
  Flag NoToolkit("no-toolkit", cat(Compiling),
                 desc("Use the built-in CUDA declarations"));
  Flag AllowPartial("allow-partial", cat(Compiling),
                    desc("Do not fail on files that were partly analysed"));
  Text DatabaseFile("o", value_desc("file"), cat(Compiling),
                    cl::init("compile_commands.json"),
                    desc("Where write-database writes; - is standard output"));

  cl::OptionCategory Fixing("Fixes");
  Flag Fix("fix", cat(Fixing), desc("Apply the fixes that have one meaning"));
  Flag FixNotes("fix-notes", cat(Fixing),
                desc("Also apply those that guess or restructure code"));
  Flag Diff("diff", cat(Fixing),
            desc("Print the fixes as a patch and change nothing"));
  Text ExportFixes("export-fixes", value_desc("file"), cat(Fixing),
                   desc("Write the fixes for clang-apply-replacements"));
  Text FixLog("fix-log", value_desc("file"), cat(Fixing),
              desc("Write the applied fixes and remaining findings as JSON"));
  TextList SkippedFixes("skip-fix", value_desc("id"), cat(Fixing),
                        desc("Leave out the fix with this id in the log"));
  Flag ListFixKinds("list-fix-kinds", cat(Fixing),
                    desc("List every kind of fix"));

  cl::OptionCategory Reporting("Reports");
  cl::opt<Format> Output(
      "format", cat(Reporting), desc("Format of the findings"),
      cl::values(
          clEnumValN(Format::Text, "text", "For people (the default)"),
          clEnumValN(Format::Concise, "concise", "One line for each finding"),
          clEnumValN(Format::Json, "json", "For scripts"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "GitHub annotations"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab code quality")));
  Flag Statistics(
      "statistics", cat(Reporting),
      desc("Count the findings by check, in place of listing them"));
  Flag UseColor("use-color", cat(Reporting),
                desc("Colour the output (default: on a terminal)"));
  Flag Quiet("quiet", cat(Reporting),
             desc("Print no progress, and no closing count unless needed"));
  Text BaselineFile("baseline", value_desc("file"), cat(Reporting),
                    desc("Report only findings that are not in this file"));
  Text NewBaselineFile("write-baseline", value_desc("file"), cat(Reporting),
                       desc("Accept the present findings into this file"));
  Text ChangedSince("changed-since", value_desc("revision"), cat(Reporting),
                    desc("Lint only what changed since this git revision"));

  cl::OptionCategory Resources("Speed and limits");
  Number Jobs("j", cl::Prefix, value_desc("jobs"), cat(Resources),
              desc("Files to lint at once (default: one for each core)"));
  Number Timeout("timeout", value_desc("seconds"), cat(Resources),
                 cl::init(300), desc("Time limit for one parse (default 300)"));
  Number MaxFileSize("max-file-size", value_desc("MiB"), cat(Resources),
                     cl::init(32),
                     desc("Size limit for one source file (default 32)"));
  Text CacheFolder("cache-dir", value_desc("folder"), cat(Resources),
                   desc("Cache folder (default ~/.cache/cuda-tidy)"));
  Number CacheSize("cache-size", value_desc("MiB"), cat(Resources),
                   cl::init(1024),
                   desc("Size limit for the cache (default 1024)"));
  Flag NoCache("no-cache", cat(Resources),
               desc("Neither read nor write the cache"));
  Flag CacheStats("cache-stats", cat(Resources),
                  desc("Say how much work the cache saved"));

  cl::SetVersionPrinter(printVersion);
  if (!cl::ParseCommandLineOptions(Own.size(), Own.data(), Overview, &errs()))
    return std::nullopt;

  // An unset shell variable must not quietly switch an option off.
  for (const Text *Option : {&ConfigFile, &BuildPath, &CudaPath, &ExportFixes,
                             &FixLog, &BaselineFile, &NewBaselineFile,
                             &ChangedSince, &CacheFolder, &StdinFilename})
    if (Option->getNumOccurrences() && Option->empty())
      return refuse("the value of --" + Option->ArgStr + " is empty");

  // If the value was forgotten, the first file to lint has taken its place.
  for (const Text *Option : {&ExportFixes, &FixLog, &NewBaselineFile})
    if (kindOfFile(*Option) != FileKind::Other ||
        kindOfFile(realPath(*Option)) != FileKind::Other)
      return refuse("--" + Option->ArgStr +
                    " would overwrite the source file " + Option->getValue());

  O.Paths = Paths;
  bool WritesDatabase = !O.Paths.empty() && O.Paths[0] == "write-database";
  if (WritesDatabase)
    O.Paths.erase(O.Paths.begin());
  if (Error E = readShard(Shard, O))
    return refuse(toString(std::move(E)));
  if (StdinFilename.getNumOccurrences() || is_contained(O.Paths, "-"))
    if (Error E = readSource(StdinFilename, Editor, O))
      return refuse(toString(std::move(E)));
  O.Excludes = Excludes;
  O.ListFiles = ListFiles;
  O.Statistics = Statistics;
  O.Compile.BuildPath = BuildPath;
  O.Compile.ExtraArgs = ExtraArgs;
  O.Compile.CudaPath = CudaPath;
  O.Compile.NoToolkit = NoToolkit;
  O.Checks = join(Checks.begin(), Checks.end(), ",");
  O.ConfigFile = ConfigFile;
  O.HeaderFilter = ifGiven(HeaderFilter);
  O.ExcludeHeaderFilter = ifGiven(ExcludeHeaderFilter);
  O.DumpFacts = DumpFacts;
  O.Fix = Fix;
  O.FixNotes = FixNotes;
  O.Diff = Diff;
  O.ExportFixes = ExportFixes;
  O.FixLog = FixLog;
  O.SkippedFixes = SkippedFixes;
  O.Output = Output;
  O.UseColor = ifGiven(UseColor);
  O.Quiet = Quiet;
  O.AllowPartial = AllowPartial;
  O.BaselineFile = BaselineFile;
  O.NewBaselineFile = NewBaselineFile;
  O.ChangedSince = ChangedSince;
  O.Jobs = Jobs ? Jobs : hardware_concurrency().compute_thread_count();
  // The facts of two files must not mingle.
  if (DumpFacts)
    O.Jobs = 1;
  O.TimeoutSeconds = Timeout;
  O.MaxFileSize = MaxFileSize * Mebibyte;
  if (!NoCache)
    O.CacheFolder = ifGiven(CacheFolder).value_or(defaultCacheFolder());
  O.CacheSize = CacheSize * Mebibyte;
  O.CacheStats = CacheStats;
  O.Explain = ifGiven(Explain);
  O.ListChecks = ListChecks;
  O.ListFixKinds = ListFixKinds;
  if (WritesDatabase)
    O.DatabaseFile = DatabaseFile.getValue();

  const char *Conflict = !WritesDatabase && DatabaseFile.getNumOccurrences()
                             ? "-o belongs to write-database"
                             : findConflict(O);
  if (Conflict)
    return refuse(Conflict);
  return O;
}

} // namespace cuda_tidy
