#include "tool/validate/Prepare.h"
#include "tool/RealPath.h"
#include "tool/validate/CMakeBuild.h"
#include "tool/validate/Database.h"
#include "tool/validate/Diff.h"
#include "tool/validate/DriverText.h"
#include "tool/validate/Drivers.h"
#include "tool/validate/Linter.h"
#include "tool/validate/Progress.h"
#include "tool/validate/Sources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuda_tidy::validate {
namespace {

/// Up to this many fixes, each pair is left out too. That finds two fixes of
/// which either one is enough.
constexpr size_t MaxFixesForPairs = 5;

/// A source file, or with --build a project's folder.
struct Target {
  std::string Name, Path;
  bool WasNamed;
  /// From a compile database.
  std::vector<std::string> Flags = {};
};

/// What a target comes to.
struct Prepared {
  std::vector<Program> Programs;
  std::vector<KeptDriver> Drivers;
};

/// Fills in the project's folder and build command where `-p` tells them.
Error completeFromDatabase(PrepareOptions &Options) {
  if (Options.RunCommand.empty() || Options.Inputs.size() > 1)
    return createStringError("-p takes one project, and --drivers or --run "
                             "with the command that tests it");
  Options.Database = realPath(Options.Database);
  std::optional<CMakeBuild> Build = CMakeBuild::read(
      fs::is_directory(Options.Database) ? StringRef(Options.Database)
                                         : path::parent_path(Options.Database));
  if (Options.Inputs.empty())
    Options.Inputs = {Build ? Build->sources() : "."};
  // The linter names files by their real paths.
  Options.Inputs[0] = realPath(Options.Inputs[0]);
  if (!Options.BuildCommand.empty())
    return Error::success();
  if (!Build || Build->sources() != Options.Inputs[0])
    return createStringError("'" + Options.Database +
                             "' is not a CMake build of '" + Options.Inputs[0] +
                             "'; give the command that builds it with --build");
  Options.BuildCommand = CMakeBuild::Command;
  return Build->script().moveInto(Options.BuildScript);
}

Expected<std::vector<Target>> findTargets(const PrepareOptions &Options) {
  std::vector<Target> Targets;
  std::set<std::string> Seen;
  for (const std::string &Input : Options.Inputs) {
    std::string Path = absolutePath(Input);
    if (std::error_code Code = fs::access(Path, fs::AccessMode::Exist))
      return createFileError(Input, Code);
    bool IsProject = !Options.BuildCommand.empty();
    if (IsProject && !fs::is_directory(Path))
      return createStringError("with --build, give the project's folder, "
                               "not '" +
                               Input + "'");
    if (IsProject || !fs::is_directory(Path)) {
      if (Seen.insert(Path).second)
        Targets.push_back({Input, Path, true});
      continue;
    }
    Expected<std::vector<std::string>> Files = listFiles(Path);
    if (!Files)
      return Files.takeError();
    for (const std::string &Source : *Files)
      if (path::extension(Source) == ".cu" && Seen.insert(Source).second)
        Targets.push_back(
            {resolvePath(Input, relativePath(Path, Source)), Source, false});
  }
  if (Targets.empty())
    return createStringError("no .cu file found");
  return Targets;
}

/// For `-p` with `--drivers`: the files that the build compiles, each with its
/// flags.
Expected<std::vector<Target>>
findCompiledTargets(const PrepareOptions &Options) {
  auto Compiled = readDatabase(Options.Database);
  if (!Compiled)
    return Compiled.takeError();
  std::vector<Target> Targets;
  if (Options.Inputs.empty())
    for (const std::string &Path : make_first_range(*Compiled))
      Targets.push_back({relativePath(absolutePath("."), Path), Path, false});
  else if (Error Failure = findTargets(Options).moveInto(Targets))
    return Failure;
  std::vector<Target> Known;
  for (Target &T : Targets)
    if (auto Entry = Compiled->find(realPath(T.Path)); Entry != Compiled->end())
      Known.push_back({T.Name, Entry->first, T.WasNamed, Entry->second});
    else if (T.WasNamed)
      return createStringError("the build does not compile '" + T.Name + "'");
  if (Known.empty())
    return createStringError("the build compiles no such .cu file");
  return Known;
}

Error checkOptions(const PrepareOptions &Options, ArrayRef<Target> Targets) {
  if (Options.BuildCommand.empty() != Options.RunCommand.empty())
    return createStringError("--build and --run go together");
  if (!Options.RunCommand.empty() && Options.UseDrivers)
    return createStringError("drivers take the place of --build and --run");
  if (Options.UseDrivers &&
      !(Options.Arguments.empty() && Options.InputFile.empty() &&
        Options.ExpectedFile.empty()))
    return createStringError("a driver takes no --arg, --stdin or --expect");
  if (!Options.RunCommand.empty() && !Options.Arguments.empty())
    return createStringError("with --run, put the arguments in the command");
  std::vector<std::string> Needed = Options.Data;
  append_values(Needed, Options.After, Options.ExpectedFile, Options.InputFile);
  for (const std::string &Path : Needed)
    if (!Path.empty() && !fs::exists(Path))
      return createStringError("'" + Path + "' does not exist");
  if (!Options.After.empty() &&
      (Targets.size() > 1 || !Targets[0].WasNamed ||
       fs::is_directory(Options.After) != fs::is_directory(Targets[0].Path)))
    return createStringError("--after takes the repair of one file, or with "
                             "--build the repaired copy of one folder");
  return makePortable(Options.Flags, "/").takeError();
}

bool definesMain(const Tree &Files) {
  Regex Main("(^|[^[:alnum:]_])main[[:space:]]*\\(");
  return any_of(make_second_range(Files), [&](const File &F) {
    return StringRef(F.Bytes).contains("main") && Main.match(F.Bytes);
  });
}

bool mentionsKernels(const Tree &Files) {
  return any_of(make_second_range(Files), [](const File &F) {
    return StringRef(F.Bytes).contains("__global__") ||
           StringRef(F.Bytes).contains("<<<");
  });
}

/// Prepares one program, or the drivers for one file.
class Preparation {
public:
  Preparation(const PrepareOptions &Options, const Target &T, Prepared &Result)
      : Options(Options), T(T), Result(Result), P{T.Name},
        IsProject(!Options.BuildCommand.empty()),
        Directory(IsProject ? StringRef(T.Path) : path::parent_path(T.Path)) {}

  /// Adds nothing to the result if the target is of no interest.
  Error run();

private:
  Expected<Tree> readSources(const PortableFlags &, StringRef Replacement);
  Error readInputAndExpectation();
  Error useOwnRepair(Linter &);
  Error applyFixes(Linter &, bool WithPairs);
  Error makeDrivers(Linter &);
  Error refuseWithoutMain() const;
  std::optional<Variant> leaveOut(Linter &,
                                  const std::vector<int64_t> &Skipped);

  const PrepareOptions &Options;
  const Target &T;
  Prepared &Result;
  Program P;
  bool IsProject;
  std::string Directory;
};

/// `Replacement` is read in place of the target, which it may also be.
Expected<Tree> Preparation::readSources(const PortableFlags &Flags,
                                        StringRef Replacement) {
  std::vector<std::string> Roots;
  std::vector<Substitute> Substitutes = {{T.Path, Replacement.str()}};
  if (!IsProject)
    Substitutes.push_back({Directory, path::parent_path(Replacement).str()});
  auto Add = [&](StringRef From, StringRef Place) -> Error {
    std::vector<std::string> Files = {From.str()};
    if (fs::is_directory(From))
      if (Error Failure = listFiles(From).moveInto(Files))
        return Failure;
    for (const std::string &Path : Files)
      Roots.push_back(resolvePath(Place, relativePath(From, Path)));
    return Error::success();
  };
  if (Error Failure = Add(Replacement, T.Path))
    return Failure;
  for (const std::string &Data : Options.Data)
    if (Error Failure = Add(absolutePath(Data), absolutePath(Data)))
      return Failure;
  Expected<Tree> Files = readWithHeaders(Roots, Flags, Substitutes);
  if (Files && Options.BuildScript)
    (*Files)[resolvePath(T.Path, CMakeBuild::ScriptName)] =
        *Options.BuildScript;
  return Files;
}

Error Preparation::readInputAndExpectation() {
  std::string Expectation = Options.ExpectedFile;
  if (Expectation.empty() && fs::exists(Directory + "/expected.txt"))
    Expectation = Directory + "/expected.txt";
  if (!Expectation.empty())
    if (Error Failure = readFile(Expectation).moveInto(P.ExpectedOutput))
      return Failure;
  return Options.InputFile.empty()
             ? Error::success()
             : readFile(Options.InputFile).moveInto(P.Input);
}

Error Preparation::refuseWithoutMain() const {
  constexpr StringLiteral Advice =
      "it has no main(), and no finding about a kernel to write a driver for; "
      "for a program of several sources, use --build and --run";
  if (Options.UseDrivers)
    return Error::success();
  if (T.WasNamed)
    return createStringError(Advice);
  errs() << (T.Name + ": skipped: " + Advice + "\n").str();
  return Error::success();
}

Error Preparation::run() {
  std::vector<std::string> Given = T.Flags;
  append_range(Given, Options.Flags);
  Expected<PortableFlags> Flags = makePortable(Given, Directory);
  if (!Flags)
    return Flags.takeError();
  Tree Before, After;
  if (Error Failure = readSources(*Flags, T.Path).moveInto(Before))
    return Failure;
  bool NeedsDrivers =
      !IsProject && (Options.UseDrivers || !definesMain(Before));
  if (NeedsDrivers && !mentionsKernels(Before))
    return refuseWithoutMain();
  if (!Options.After.empty())
    if (Error Failure =
            readSources(*Flags, absolutePath(Options.After)).moveInto(After))
      return Failure;

  LintRequest Request{Options.Linter, Flags->Flags, Directory};
  for (const auto &Entry : concat<Tree::value_type>(Before, After))
    Request.Root = commonFolder(Request.Root, Entry.first);
  for (const auto &[Path, Content] : Before)
    P.Before[relativePath(Request.Root, Path)] = Content;
  for (const auto &[Path, Content] : After)
    P.After[relativePath(Request.Root, Path)] = Content;
  P.Directory = Request.Directory = relativePath(Request.Root, Directory);
  P.Source = IsProject ? "" : path::filename(T.Path);
  P.Flags = Flags->Flags;
  P.Arguments = Options.Arguments;
  P.BuildCommand = Options.BuildCommand;
  P.RunCommand = Options.RunCommand;
  Request.Command.push_back("./" + P.Source);
  Request.Database = Options.Database;
  if (Error Failure = joinErrors(
          readInputAndExpectation(),
          readConfigurations(Before).moveInto(Request.Configurations)))
    return Failure;

  Expected<ScratchFolder> Scratch = ScratchFolder::create();
  if (!Scratch)
    return Scratch.takeError();
  Linter Lint(std::move(Request), std::move(*Scratch));
  if (NeedsDrivers)
    return makeDrivers(Lint);
  if (Error Failure = Options.After.empty()
                          ? applyFixes(Lint, /*WithPairs=*/true)
                          : useOwnRepair(Lint))
    return Failure;
  if (Error Failure = unifiedDiff(P.Before, P.After).moveInto(P.Diff))
    return Failure;
  if (!Options.After.empty() || !P.Fixes.empty() || !P.Remaining.empty())
    Result.Programs.push_back(std::move(P));
  return Error::success();
}

Error Preparation::makeDrivers(Linter &Lint) {
  Expected<std::vector<PlannedFinding>> All = Lint.find(P.Before);
  if (!All)
    return All.takeError();
  for (const PlannedFinding &F : *All)
    if (!isAboutKernel(F))
      errs() << formatv("{0}: skipped: no driver can show {1} at {2}:{3}\n",
                        T.Name, F.Check, F.File, F.Line)
                    .str();
  if (none_of(*All, isAboutKernel))
    return refuseWithoutMain();
  bool IsOwnRepair = !Options.After.empty();
  if (Error Failure = IsOwnRepair ? useOwnRepair(Lint)
                                  : applyFixes(Lint, /*WithPairs=*/false))
    return Failure;
  for (const PlannedFinding &F : make_filter_range(*All, isAboutKernel))
    if (Result.Programs.emplace_back(driverFor(F, P, *All, IsOwnRepair)).Test)
      Result.Drivers.push_back({realPath(T.Path), F});
  return Error::success();
}

Error Preparation::useOwnRepair(Linter &Lint) {
  // A database has no commands for the files of a repair.
  if (!Options.Database.empty())
    return Error::success();
  // A repair that the linter cannot read is left for nvcc to judge.
  std::optional<FixedCopy> Further = expectedToOptional(Lint.fix(P.After));
  if (!Further)
    return Error::success();
  P.Remaining = Further->Remaining;
  for (const Fix &F : Further->Applied)
    P.Remaining.push_back(
        {F.Check, F.File, "cuda-tidy has a fix: " + F.Kind, F.Line, true});
  return Error::success();
}

Error Preparation::applyFixes(Linter &Lint, bool WithPairs) {
  Expected<FixedCopy> Fixed = Lint.fix(P.Before);
  if (!Fixed)
    return Fixed.takeError();
  P.After = std::move(Fixed->Files);
  P.Fixes = std::move(Fixed->Applied);
  P.Remaining = std::move(Fixed->Remaining);

  int64_t Count = P.Fixes.size();
  for (int64_t One = 0; One < Count; ++One) {
    std::optional<Variant> V = leaveOut(Lint, {One});
    if (!V)
      continue;
    if (Error Failure = changedLines(withChanges(P.After, V->Changed), P.After)
                            .moveInto(P.Fixes[One].FixedLines))
      return Failure;
    P.Variants.push_back(std::move(*V));
  }
  if (WithPairs && P.Fixes.size() <= MaxFixesForPairs)
    for (int64_t One = 0; One < Count; ++One)
      for (int64_t Other = One + 1; Other < Count; ++Other)
        if (std::optional<Variant> V = leaveOut(Lint, {One, Other}))
          P.Variants.push_back(std::move(*V));
  return Error::success();
}

/// There is no variant if the other fixes cannot be applied without these.
std::optional<Variant>
Preparation::leaveOut(Linter &Lint, const std::vector<int64_t> &Skipped) {
  if (Skipped.size() == P.Fixes.size())
    return Variant{Skipped, Skipped, changedFiles(P.After, P.Before)};
  auto Lists = [](ArrayRef<Fix> Fixes, const Fix &Wanted) {
    return any_of(Fixes, [&](const Fix &F) { return F.Id == Wanted.Id; });
  };
  std::vector<std::string> Ids;
  Ids.reserve(Skipped.size());
  for (int64_t Number : Skipped)
    Ids.push_back(P.Fixes[Number].Id);
  // Another fix may step in for a skipped one, and has to be skipped too.
  for (int Attempt = 0; Attempt < 4; ++Attempt) {
    std::optional<FixedCopy> Copy = expectedToOptional(Lint.fix(P.Before, Ids));
    if (!Copy)
      break;
    size_t Known = Ids.size();
    for (const Fix &F : Copy->Applied)
      if (!Lists(P.Fixes, F))
        Ids.push_back(F.Id);
    if (Ids.size() > Known)
      continue;
    Variant V{Skipped, {}, changedFiles(P.After, Copy->Files)};
    for (auto [Number, F] : enumerate(P.Fixes))
      if (!Lists(Copy->Applied, F))
        V.Omitted.push_back(Number);
    if (V.Omitted.empty())
      break;
    return V;
  }
  return std::nullopt;
}

} // namespace

Expected<std::vector<Program>> prepare(PrepareOptions Options) {
  bool HasDatabase = !Options.Database.empty();
  if (HasDatabase && !fs::exists(Options.Database))
    return createStringError("-p: there is no build folder or database '" +
                             Options.Database + "'");
  if (HasDatabase && !Options.UseDrivers)
    if (Error Failure = completeFromDatabase(Options))
      return Failure;
  Expected<std::vector<Target>> Targets = HasDatabase && Options.UseDrivers
                                              ? findCompiledTargets(Options)
                                              : findTargets(Options);
  if (!Targets)
    return Targets.takeError();
  // Each file has its flags now, and is linted in a copy like any other.
  if (Options.UseDrivers)
    Options.Database.clear();
  if (Error Failure = checkOptions(Options, *Targets))
    return Failure;

  std::vector<Prepared> Results(Targets->size());
  forEachWithProgress("fixed", Results.size(), Options.Jobs, [&](size_t I) {
    const Target &T = (*Targets)[I];
    if (Error Failure = Preparation(Options, T, Results[I]).run())
      Results[I] = {{{T.Name, toString(std::move(Failure))}}};
  });
  std::vector<Program> Programs;
  std::vector<KeptDriver> Drivers;
  for (Prepared &Each : Results) {
    move(Each.Programs, std::back_inserter(Programs));
    move(Each.Drivers, std::back_inserter(Drivers));
  }
  if (!Options.DriverFolder.empty())
    if (Error Failure = keepDrivers(Options.DriverFolder, Drivers))
      return Failure;
  return Programs;
}

} // namespace cuda_tidy::validate
