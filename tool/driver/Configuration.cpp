#include "tool/driver/Configuration.h"
#include "checks/models/Libraries.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "tool/driver/Help.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tidy::GlobList;

namespace cuda_tidy {
namespace {

constexpr const char *DumpFactsOption = "cuda.DumpFacts";
constexpr const char *ExcludeOption = "cuda.Exclude";

struct KnownOption {
  StringRef Name;
  bool IsFlag = false;
};
constexpr KnownOption KnownOptions[] = {
    {"cuda.CheckingMacro"},
    {"cuda.DeviceAllocators"},
    {"cuda.DeviceDeallocators"},
    {"cuda.DumpFacts", true},
    {"cuda.Exclude"},
    {"cuda.ManagedAllocators"},
    {"cuda.Models"},
    {"cuda.PinnedAllocators"},
    {"cuda.PinnedDeallocators"},
    {"cuda-host-pointer-to-device.PageableMemoryAccess", true},
};

/// The options of other checks are none of our business.
Error checkOption(StringRef Name, StringRef Value, const Twine &Where) {
  auto Distance = [&](const KnownOption &Known) {
    return std::min(Known.Name.edit_distance_insensitive(Name),
                    Known.Name.split('.').second.edit_distance_insensitive(
                        Name.substr(Name.rfind('.') + 1)));
  };
  const KnownOption &Nearest =
      *min_element(KnownOptions, [&](const auto &A, const auto &B) {
        return Distance(A) < Distance(B);
      });
  if (Nearest.Name == Name) {
    if (!Nearest.IsFlag || Value == "0" || Value == "1" ||
        yaml::parseBool(Value))
      return Error::success();
    return createStringError("option '" + Name + "' in " + Where +
                             " must be true or false, not '" + Value + "'");
  }
  constexpr unsigned MaxTypos = 2;
  if (!Name.starts_with_insensitive("cuda") &&
      Nearest.Name.edit_distance(Name) > MaxTypos &&
      Nearest.Name.split('.').second != Name)
    return Error::success();
  return createStringError("unknown option '" + Name + "' in " + Where +
                           "; the nearest is '" + Nearest.Name + "'");
}

/// Most .clang-tidy files were written for other checks, and their `-*` or `*`
/// does not mean ours. On the command line, every glob does.
enum class Globs { Ours, All };

Expected<std::string> selectGlobs(StringRef List, Globs Which,
                                  const Twine &Where) {
  std::string Selected;
  GlobList Parsed(List);
  for (const auto &Glob : Parsed.getItems()) {
    if (Glob.Text.empty() ||
        (Which == Globs::Ours && !Glob.Text.starts_with("cuda")))
      continue;
    if (none_of(allChecks(), [&](const CheckInfo &Check) {
          return Glob.Regex.match(Check.Name);
        }))
      return unknownCheck(Glob.Text, Where);
    Selected += ((Glob.IsPositive ? "," : ",-") + Glob.Text).str();
  }
  return Selected;
}

Error checkRegex(const std::optional<std::string> &Pattern,
                 const Twine &Where) {
  std::string Cause;
  if (!Pattern || Pattern->empty() || Regex(*Pattern).isValid(Cause))
    return Error::success();
  return createStringError("bad regular expression '" + *Pattern + "' in " +
                           Where + ": " + Cause);
}

std::optional<Regex> toRegex(const std::optional<std::string> &Pattern) {
  if (!Pattern || Pattern->empty())
    return std::nullopt;
  return Regex(*Pattern);
}

Expected<ClangTidyOptions> parseFile(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  // `clang-tidy --dump-config` long wrote this key, which it now rejects.
  std::string Text = Regex("^AnalyzeTemporaryDtors:.*", Regex::Newline)
                         .sub("", (*File)->getBuffer());
  std::string Cause;
  auto Parsed = clang::tidy::parseConfigurationWithDiags(
      MemoryBufferRef(Text, Path), [&](const SMDiagnostic &Problem) {
        if (Cause.empty())
          Cause = formatv(":{0}:{1}: {2}", Problem.getLineNo(),
                          Problem.getColumnNo() + 1, Problem.getMessage());
      });
  if (!Parsed)
    return createStringError("bad configuration: " + Path + Cause);
  return *Parsed;
}

/// The paths in the value of cuda.Models, each as Place gives it.
std::string placeModels(StringRef Value,
                        function_ref<std::string(StringRef)> Place) {
  return join(map_range(api::modelPaths(Value), Place), ";");
}

/// Replaces the paths of model files by their text, which thus decides whether
/// a cached result holds.
Error readModels(ClangTidyOptions::OptionMap &Options) {
  std::string Paths = Options.lookup(api::ModelsOption).Value;
  Options.erase(api::ModelsOption);
  api::Library Models;
  for (auto [Number, Path] : enumerate(api::modelPaths(Paths))) {
    Expected<std::string> Text = api::readModelFile(Path, Models);
    if (!Text)
      return createStringError("bad model file: " + toString(Text.takeError()));
    Options[(api::ModelTextOption + Twine(Number)).str()] = StringRef(*Text);
  }
  return Error::success();
}

Expected<ClangTidyOptions> readFile(StringRef Path) {
  Expected<ClangTidyOptions> Parsed = parseFile(Path);
  if (!Parsed)
    return Parsed;
  for (const auto &[Name, Option] : Parsed->CheckOptions)
    if (Error E = checkOption(Name, Option.Value, Path))
      return E;
  if (Error E = checkRegex(Parsed->HeaderFilterRegex, Path))
    return E;
  if (Error E = checkRegex(Parsed->ExcludeHeaderFilterRegex, Path))
    return E;
  if (Error E = selectGlobs(Parsed->Checks.value_or(""), Globs::Ours, Path)
                    .moveInto(Parsed->Checks))
    return E;
  if (auto Models = Parsed->CheckOptions.find(api::ModelsOption);
      Models != Parsed->CheckOptions.end())
    Models->second.Value =
        placeModels(Models->second.Value, [&](StringRef Each) {
          SmallString<256> Full(Each);
          if (sys::path::is_relative(Each))
            sys::path::append(Full = sys::path::parent_path(Path), Each);
          return std::string(Full);
        });
  return Parsed;
}

Expected<ClangTidyOptions> readNearest(StringRef Folder);

/// Reads Path, on top of what applies in Outer if the file asks for that.
Expected<ClangTidyOptions> readInheriting(StringRef Path, StringRef Outer) {
  Expected<ClangTidyOptions> Own = readFile(Path);
  if (!Own || !Own->InheritParentConfig.value_or(false))
    return Own;
  Expected<ClangTidyOptions> Inherited = readNearest(Outer);
  if (Inherited)
    Inherited->mergeWith(*Own, /*Order=*/0);
  return Inherited;
}

Expected<ClangTidyOptions> readNearest(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder)) {
    SmallString<256> Path(Folder);
    sys::path::append(Path, ".clang-tidy");
    if (sys::fs::is_regular_file(Path))
      return readInheriting(Path, sys::path::parent_path(Folder));
  }
  return ClangTidyOptions();
}

} // namespace

std::string excludesIn(StringRef File) {
  std::optional<ClangTidyOptions> Parsed = expectedToOptional(parseFile(File));
  return Parsed ? Parsed->CheckOptions.lookup(ExcludeOption).Value : "";
}

bool Settings::dumpsFacts() const {
  return is_contained(make_first_range(CheckOptions), DumpFactsOption);
}

bool Settings::reportsIn(StringRef Header) const {
  return (!ShownHeaders || ShownHeaders->match(Header)) &&
         !(HiddenHeaders && HiddenHeaders->match(Header));
}

void Settings::adjustFlags(std::vector<std::string> &Flags) const {
  erase_if(Flags, [&](const std::string &Flag) {
    return is_contained(RemovedFlags, Flag);
  });
  Flags.insert(Flags.begin(), FlagsBefore.begin(), FlagsBefore.end());
  append_range(Flags, FlagsAfter);
}

Expected<const Settings &> Configuration::forFolder(StringRef Folder) {
  if (auto Known = ByFolder.find(Folder); Known != ByFolder.end())
    return Known->second;
  Expected<ClangTidyOptions> Files =
      CommandLine.ConfigFile.empty()
          ? readNearest(Folder)
          : readInheriting(CommandLine.ConfigFile, Folder);
  if (!Files)
    return Files.takeError();
  Expected<Settings> Resolved = resolve(*Files, Folder);
  if (!Resolved)
    return Resolved.takeError();
  return ByFolder.emplace(Folder, std::move(*Resolved)).first->second;
}

Expected<Settings> Configuration::resolve(const ClangTidyOptions &Files,
                                          StringRef Folder) const {
  Expected<std::string> Given =
      selectGlobs(CommandLine.Checks, Globs::All, "--checks");
  if (!Given)
    return Given.takeError();
  if (Error E = checkRegex(CommandLine.HeaderFilter, "--header-filter"))
    return E;
  if (Error E = checkRegex(CommandLine.ExcludeHeaderFilter,
                           "--exclude-header-filter"))
    return E;

  Settings S;
  std::string List = "cuda-*," + Files.Checks.value_or("") + *Given;
  GlobList Enabled(List);
  for (const CheckInfo &Check : allChecks())
    if (Enabled.contains(Check.Name))
      S.Checks.push_back(Check.Name.str());
  sort(S.Checks);
  ClangTidyOptions::OptionMap Options = Files.CheckOptions;
  if (CommandLine.Editor)
    for (const auto &[Name, Value] : CommandLine.Editor->CheckOptions) {
      if (Error E = checkOption(Name, Value, ".clangd"))
        return E;
      // clangd does not tell which file an option is from.
      Options[Name] =
          StringRef(Name != api::ModelsOption
                        ? Value
                        : placeModels(Value, [&](StringRef Each) {
                            return api::locateModelFile(Each, Folder);
                          }));
    }
  if (Error E = readModels(Options))
    return E;
  Options.erase(ExcludeOption);
  if (CommandLine.DumpFacts)
    Options[DumpFactsOption] = "true";
  for (const auto &[Name, Option] : Options)
    S.CheckOptions.emplace_back(Name, Option.Value);
  sort(S.CheckOptions);
  S.FlagsBefore = Files.ExtraArgsBefore.value_or(ClangTidyOptions::ArgList());
  S.FlagsAfter = Files.ExtraArgs.value_or(ClangTidyOptions::ArgList());
  S.RemovedFlags = Files.RemovedArgs.value_or(ClangTidyOptions::ArgList());
  S.ShownHeaders = toRegex(CommandLine.HeaderFilter ? CommandLine.HeaderFilter
                                                    : Files.HeaderFilterRegex);
  S.HiddenHeaders =
      toRegex(CommandLine.ExcludeHeaderFilter ? CommandLine.ExcludeHeaderFilter
                                              : Files.ExcludeHeaderFilterRegex);
  return S;
}

} // namespace cuda_tidy
