#include "tool/driver/Linter.h"
#include "checks/FrontEnd.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/Help.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// How many times summaries are handed on, and so through how many files a
/// chain of wrappers is followed.
constexpr unsigned MaxSummaryRounds = 8;

/// The summaries that have exactly one meaning in the run.
StringMap<StringRef> agreedSummaries(ArrayRef<Outcome> Outcomes) {
  StringMap<StringRef> Agreed;
  std::vector<StringRef> Disputed;
  for (const Outcome &O : Outcomes)
    for (const auto &[Key, Summary] : O.Passes.front()->ExportedSummaries)
      if (Agreed.try_emplace(Key, Summary).first->second != Summary)
        Disputed.push_back(Key);
  for (StringRef Key : Disputed)
    Agreed.erase(Key);
  return Agreed;
}

TextPairs importsFor(const Outcome &O, const StringMap<StringRef> &Agreed,
                     Neighbours &Others) {
  std::map<std::string, std::string> Imports;
  for (const auto &Pass : O.Passes)
    for (const std::string &Key : Pass->WantedSummaries)
      if (StringRef Summary = Agreed.lookup(Key); !Summary.empty())
        Imports[Key] = Summary;
      else if (StringRef Parts = Key;
               Parts.consume_front(FrontEnd::AbsentWords) &&
               Others.lacksWords(Parts))
        Imports[Key] = {};
  return {Imports.begin(), Imports.end()};
}

std::shared_ptr<const UnitResult> failedWith(Error Cause) {
  auto Result = std::make_shared<UnitResult>();
  Result->Failure = toString(std::move(Cause));
  return Result;
}

std::shared_ptr<const UnitResult> received(Expected<std::string> Bytes) {
  if (!Bytes)
    return failedWith(Bytes.takeError());
  if (auto Result = std::make_shared<UnitResult>(); decode(*Bytes, *Result))
    return Result;
  return failedWith(createStringError("the analysis gave no result"));
}

} // namespace

Linter::Linter(const Options &CommandLine, Workspace &Files)
    : CommandLine(CommandLine), Files(Files),
      Cache(CommandLine.CacheFolder, buildIdentity(), CommandLine.CacheSize),
      Pool{CommandLine.Jobs, CommandLine.TimeoutSeconds,
           !CommandLine.Quiet && !CommandLine.DumpFacts && errs().has_colors()},
      Headers(Cache, Pool, CommandLine.MaxFileSize) {}

std::vector<Outcome> Linter::lint(ArrayRef<const Target *> Targets,
                                  Neighbours &Others) {
  TargetSet Active(from_range, Targets);
  std::vector<TextPairs> Imports(Active.size());
  for (unsigned Round = 0;;) {
    // Units whose imports stay the same are not parsed again.
    std::vector<Outcome> Outcomes =
        runPasses(Active.getArrayRef(), Depth::Checks, Imports);
    if (addDefiners(Outcomes, Others, Active)) {
      // Starting over gives each round the imports that it has in a full run.
      Imports.assign(Active.size(), {});
      Round = 0;
      continue;
    }
    StringMap<StringRef> Agreed = agreedSummaries(Outcomes);
    std::vector<TextPairs> Next;
    Next.reserve(Outcomes.size());
    for (const Outcome &O : Outcomes)
      Next.push_back(importsFor(O, Agreed, Others));
    if (Next == Imports || Round++ == MaxSummaryRounds) {
      Outcomes.resize(Targets.size());
      return Outcomes;
    }
    Imports = std::move(Next);
  }
}

/// Adds the units that export a summary which Callers want, if there are any.
bool Linter::addDefiners(ArrayRef<Outcome> Callers, Neighbours &Others,
                         TargetSet &Active) {
  StringSet<> Wanted;
  for (const Outcome &O : Callers)
    for (const auto &Pass : O.Passes)
      Wanted.insert_range(Pass->WantedSummaries);
  if (Wanted.empty())
    return false;
  TargetSet Likely = Others.mayDefine(Callers, Active);
  size_t Before = Active.size();
  for (const Outcome &O : runPasses(Likely.getArrayRef(), Depth::Checks,
                                    std::vector<TextPairs>(Likely.size()))) {
    if (!O.failure().empty())
      Others.noteFailure(O.Linted->File, O.failure());
    if (any_of(make_first_range(O.Passes.front()->ExportedSummaries),
               [&](StringRef Key) { return Wanted.contains(Key); }))
      Active.insert(O.Linted);
  }
  return Active.size() > Before;
}

std::vector<Outcome> Linter::scan(ArrayRef<const Target *> Targets) {
  return runPasses(Targets, Depth::Includes,
                   std::vector<TextPairs>(Targets.size()));
}

std::vector<Outcome> Linter::runPasses(ArrayRef<const Target *> Targets,
                                       Depth How, ArrayRef<TextPairs> Imports) {
  std::vector<Outcome> Outcomes(Targets.size());
  std::vector<Task> Host, Device;
  for (auto [T, O, Imported] : zip(Targets, Outcomes, Imports)) {
    O.Linted = T;
    Host.push_back({&O, CompilePass::Host, Imported});
  }
  run(Host, How);
  for (auto [T, O, Imported] : zip(Targets, Outcomes, Imports))
    if (T->Source.Language == SourceLanguage::Cuda && O.failure().empty() &&
        O.Passes.front()->DependsOnPass)
      Device.push_back({&O, CompilePass::Device, Imported});
  run(Device, How);
  return Outcomes;
}

void Linter::run(MutableArrayRef<Task> Tasks, Depth How) {
  EditedFiles Edits = Files.edits();
  InputChecker Checker(Edits);
  std::vector<Task *> Pending;
  std::vector<Preambles::Client> Clients;
  for (Task &T : Tasks) {
    const Target &Linted = *T.Into->Linted;
    Expected<SourceFile &> Main = Files.open(Linted.File);
    if (!Main) {
      T.Into->Passes.push_back(failedWith(Main.takeError()));
      continue;
    }
    T.Key = digest(encode(
        How, Linted.Source.commandLine(T.Pass), Linted.Source.Directory,
        includeEnvironment(), CommandLine.MaxFileSize, digest(Main->text()),
        Linted.Config->Checks, Linted.Config->CheckOptions, T.Imports));
    if (std::shared_ptr<const UnitResult> Result = lookUp(T, Checker)) {
      T.Into->Passes.push_back(std::move(Result));
      continue;
    }
    Pending.push_back(&T);
    Clients.push_back({&Linted.Source, T.Pass, Main->text()});
  }

  if (!CommandLine.CacheFolder.empty())
    Headers.provide(Clients);
  Pool.run(
      How == Depth::Checks ? "Linting" : "Scanning includes", Pending.size(),
      [&](size_t I) {
        const Task &T = *Pending[I];
        ParseRequest Request{*Clients[I].Source, T.Pass, Clients[I].Over, Edits,
                             CommandLine.MaxFileSize};
        UnitResult Result =
            How == Depth::Checks
                ? analyse(Request, *T.Into->Linted->Config, T.Imports)
                : scanIncludes(Request);
        for (const Preamble *P = Request.Over; P; P = P->Base)
          Result.Preambles.emplace_back(P->Key, P->Identity);
        std::string Bytes = encode(Result);
        if (Result.Failure.empty())
          Cache.put(T.Key, Bytes);
        return Bytes;
      },
      [&](size_t I, Expected<std::string> Bytes) {
        ++Parsed;
        ParsedOverPreamble += Clients[I].Over != nullptr;
        Pending[I]->Into->Passes.push_back(Recent[Pending[I]->Key] =
                                               received(std::move(Bytes)));
      });
}

std::shared_ptr<const UnitResult> Linter::lookUp(const Task &T,
                                                 InputChecker &Checker) {
  if (auto Known = Recent.find(T.Key);
      Known != Recent.end() && Checker.stillHold(Known->second->Inputs))
    return Known->second;
  if (T.Into->Linted->Config->dumpsFacts())
    return nullptr;
  std::optional<CacheStore::Entry> Entry = Cache.get(T.Key);
  if (!Entry)
    return nullptr;
  auto Result = std::make_shared<UnitResult>();
  if (!decode(Entry->Bytes, *Result) || !Checker.stillHold(Result->Inputs) ||
      !Headers.areCurrent(Result->Preambles, T.Into->Linted->Source))
    return nullptr;
  ++Reused;
  return Recent[T.Key] = std::move(Result);
}

void Linter::finish() {
  if (Parsed)
    Cache.trim();
  if (CommandLine.CacheStats)
    errs() << formatv("cuda-tidy: cache: {0} reused, {1} parsed, {2} of them "
                      "over a preamble, {3} preambles built\n",
                      Reused, Parsed, ParsedOverPreamble, Headers.built());
}

} // namespace cuda_tidy
