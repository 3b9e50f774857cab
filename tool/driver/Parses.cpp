#include "tool/driver/Parses.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/Help.h"
#include "tool/driver/Parse.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// A header that was moved ahead of the user's code can break that code, and
/// can make a fix there look complete.
bool mayOweToOrder(const UnitResult &Result, StringRef MainFile) {
  auto EditsHeader = [&](const Fix &Repair) {
    return any_of(Repair.Edits,
                  [&](const Edit &Each) { return Each.File != MainFile; });
  };
  auto IsInHeader = [&](const Problem &Each) {
    return Each.stopsCompiler() && Each.File != MainFile;
  };
  auto First = find_if(Result.Problems, IsInHeader);
  // What is missing is missing in any order.
  return (Result.MissingIncludes.empty() && First != Result.Problems.end() &&
          !First->IsUndeclaredName) ||
         any_of(Result.Findings, [&](const Finding &Each) {
           return (Each.Repair && EditsHeader(*Each.Repair)) ||
                  any_of(Each.Alternatives, EditsHeader);
         });
}

} // namespace

Machinery::Machinery(const Options &CommandLine)
    : CommandLine(CommandLine),
      Cache(CommandLine.CacheFolder, buildIdentity(), CommandLine.CacheSize),
      Pool(CommandLine.Jobs, CommandLine.TimeoutSeconds,
           !CommandLine.Quiet && !CommandLine.DumpFacts && errs().has_colors()),
      Headers(Cache, Pool, CommandLine.MaxFileSize), Results(Cache, Headers) {}

UnitPass &Parses::open(const Target &Linted, CompilePass Side, bool IsTarget) {
  UnitPass &P = All.emplace_back(UnitPass{&Linted, Side, IsTarget});
  Expected<SourceFile &> Main = Files.open(Linted.File);
  if (!Main) {
    P.Result = failedWith(Main.takeError());
    return P;
  }
  P.Text = Main->text();
  std::string Command = digest(
      encode(How, Linted.Source.commandLine(Side), Linted.Source.Directory));
  P.Task = {&Linted, Command,
            digest(encode(Command, includeEnvironment(),
                          Shared.CommandLine.MaxFileSize, digest(P.Text),
                          Linted.Config->Checks, Linted.Config->CheckOptions))};
  P.Result = find(P, [](const UnitResult &) { return true; });
  if (!P.Result)
    P.Earlier = Shared.Results.previous(P.Task);
  P.HasChanged = P.Earlier != nullptr;
  return P;
}

ResultPtr Parses::find(const UnitPass &P,
                       function_ref<bool(const UnitResult &)> Suits) {
  // A preamble vouches only for what the disk holds.
  auto IsUnlikeEdit = [&](const auto &PathAndDigest) {
    auto Edit = Edits.find(identityOf(PathAndDigest.first));
    return Edit != Edits.end() && digest(Edit->second) != PathAndDigest.second;
  };
  return Shared.Results.find(P.Task, Checker, [&](const UnitResult &Each) {
    return Suits(Each) && (Edits.empty() || none_of(Each.Files, IsUnlikeEdit));
  });
}

void Parses::prepare(ArrayRef<UnitPass *> Coming) {
  Foreseen += Coming.size();
  auto IsSure = [](const UnitPass *P) { return P->IsTarget && !P->Result; };
  bool AreFew = static_cast<size_t>(count_if(Coming, IsSure)) <= FewUnits;
  std::vector<Preambles::Request> Requests;
  for (UnitPass *P : Coming) {
    if (Shared.CommandLine.CacheFolder.empty())
      P->Headers.emplace();
    if (P->Headers || std::exchange(P->AwaitsHeaders, true))
      continue;
    using Outlook = Preambles::Outlook;
    Requests.push_back({&P->Linted->Source, P->Side, P->Text,
                        !AreFew || !IsSure(P) ? Outlook::Once
                        : P->HasChanged       ? Outlook::BeingEdited
                                              : Outlook::Perhaps,
                        [P](Preambles::Choice Chosen) {
                          P->Headers = std::move(Chosen);
                          if (P->Start)
                            std::exchange(P->Start, {})();
                        }});
  }
  Headers.provide(std::move(Requests));
}

UnitResult Parses::work(const UnitPass &P, const Summaries &Known) const {
  auto ParseOver = [&](const Preamble *Top) {
    ParseRequest Request{
        P.Linted->Source,   P.Side, Top, Edits, Shared.CommandLine.MaxFileSize,
        P.Headers->Presumed};
    UnitResult Result = How == Depth::Checks
                            ? analyse(Request, *P.Linted->Config, Known)
                            : scanIncludes(Request);
    for (const Preamble *Each : chainOf(Top))
      Result.Preambles.emplace_back(Each->Key, Each->Identity);
    return Result;
  };
  UnitResult Result = ParseOver(P.Headers->Over);
  if (!Result.BeliesPresumption &&
      (!P.Headers->IsAheadOfCode || !mayOweToOrder(Result, P.Linted->File)))
    return Result;
  const Preamble *Lowest = chainOf(P.Headers->Over).front();
  return ParseOver(Lowest->Headers.empty() ? Lowest : nullptr);
}

void Parses::parse(UnitPass &P, std::function<Summaries()> Known,
                   std::function<void()> Then) {
  Workers::Job Job{
      [this, &P, Known = std::move(Known)] {
        return Shared.Results.save(P.Task, work(P, Known()));
      },
      [this, &P, Then = std::move(Then)](Expected<std::string> Saved) {
        ++Shared.Parsed;
        Shared.ParsedOverPreamble += P.Headers->Over != nullptr;
        P.Result = Shared.Results.add(P.Task, std::move(Saved));
        Then();
      }};
  if (!P.Headers && !P.AwaitsHeaders)
    prepare(&P);
  if (P.Headers)
    Shared.Pool.add(std::move(Job));
  else
    P.Start = [this, Job] { Shared.Pool.add(Job); };
}

void Parses::run() {
  Shared.Pool.run(How == Depth::Checks ? "Linting" : "Scanning includes",
                  Foreseen);
  Foreseen = 0;
}

void Parses::complete(ArrayRef<UnitPass *> Wanted) {
  std::vector<UnitPass *> Missing;
  copy_if(Wanted, std::back_inserter(Missing),
          [](const UnitPass *P) { return !P->Result; });
  prepare(Missing);
  for (UnitPass *P : Missing)
    parse(*P, [] { return Summaries(); }, [] {});
  run();
}

void Parses::close() {
  for (const UnitPass &P : All)
    if (P.Result && P.Task.Linted)
      Shared.Results.prefer(P.Task, *P.Result);
}

} // namespace cuda_tidy
