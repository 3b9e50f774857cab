#include "tool/driver/Linter.h"
#include "checks/FrontEnd.h"
#include "tool/driver/Exchange.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// The host's pass comes first, and no pass follows one that failed.
Outcome outcomeOf(const UnitPass *Host, const UnitPass *Device) {
  Outcome Both{(Host ? Host : Device)->Linted, {}};
  for (const UnitPass *Each : {Host, Device})
    if (Each && (Both.Passes.empty() || Both.failure().empty()))
      Both.Passes.push_back(Each->Result);
  return Both;
}

class Round {
public:
  Round(Parses &Work, Neighbours &Others, std::vector<std::string> Fixed)
      : Work(Work), Others(Others), Trade(Work, Others),
        Fixed(std::move(Fixed)) {}

  std::vector<Outcome> run(ArrayRef<const Target *> Targets) {
    for (const Target *T : Targets)
      add(*T, /*IsTarget=*/true);
    // Even results that are out of date show which units will be needed.
    widen();
    anticipate(Targets);
    do
      Trade.solve([&] { return addSecondPasses(/*AreFindingsFinal=*/false); });
    while (widen());

    std::vector<Outcome> Outcomes;
    for (const Target *T : Targets) {
      const Passes &Its = Units[T];
      Outcomes.push_back(outcomeOf(Its.Host ? Its.Host->Runs : nullptr,
                                   Its.Device ? Its.Device->Runs : nullptr));
    }
    return Outcomes;
  }

private:
  struct Passes {
    Exchange::Member *Host = nullptr, *Device = nullptr;

    Exchange::Member &first() const { return *(Host ? Host : Device); }
  };

  UnitPass &add(const Target &T, bool IsTarget) {
    Included.insert(&T);
    if (auto *Anticipated = Units.find(&T); Anticipated != Units.end())
      return *Anticipated->second.first().Runs;
    bool OnDevice =
        T.Source.Language == SourceLanguage::Cuda && T.TestsArchitecture;
    UnitPass &First = Work.open(
        T, OnDevice ? CompilePass::Device : CompilePass::Host, IsTarget);
    Passes &Its = Units[&T];
    (OnDevice ? Its.Device : Its.Host) = &Trade.add(First, /*Exports=*/true);
    return First;
  }

  bool widen() {
    bool Added = false;
    for (Trade.traceDemand();
         addSecondPasses(/*AreFindingsFinal=*/true) || addDefiners();
         Trade.traceDemand())
      Added = true;
    return Added;
  }

  /// Units that are parsed before their callees' are parsed twice. For many,
  /// it pays to guess from the text which other units they need.
  void anticipate(ArrayRef<const Target *> Targets) {
    auto Unparsed = filter_to_vector(Targets, [&](const Target *T) {
      return !Units[T].first().Runs->latest();
    });
    if (Unparsed.size() <= FewUnits || Others.isAll(Included))
      return;
    ArrayRef<const Target *> All = Others.all();
    std::map<size_t, StringSet<>> Called;
    CallGuess Guess = Others.guessCallsOf(All);
    for (const Target *T : Unparsed)
      for (const CallGuess::Call &Each : Guess.callsOf(*T))
        if (Each.IsDeclared && !Included.contains(All[Each.Definer]))
          Called[Each.Definer].insert(Each.Name);
    std::vector<UnitPass *> Added;
    for (size_t Place : make_first_range(Called)) {
      Added.push_back(&add(*All[Place], /*IsTarget=*/false));
      Included.remove(All[Place]);
    }
    Work.complete(Added);
    for (const auto &[Place, Names] : Called) {
      Exchange::Member &Definer = Units[All[Place]].first();
      for (const auto &[Key, Summary] : Definer.Runs->Result->ExportedSummaries)
        if (any_of(Names.keys(), [&, &Key = Key](StringRef Name) {
              return StringRef(Key).contains((":" + Name + ":").str());
            }))
          Definer.Asked.insert(Key);
    }
    widen();
  }

  /// A fix must suit both sides.
  bool deservesBothPasses(const Target &T, const UnitResult &First) const {
    auto HasFix = [](const Finding &F) {
      return F.Repair || !F.Alternatives.empty();
    };
    return any_of(First.Findings, HasFix) || any_of(Fixed, [&](StringRef File) {
             return File == T.File || is_contained(T.MayInclude, File);
           });
  }

  bool addSecondPasses(bool AreFindingsFinal) {
    bool Added = false;
    for (auto &[T, Its] : Units) {
      Exchange::Member *First = &Its.first();
      const UnitResult *Result = First->Runs->Result.get();
      if ((Its.Host && Its.Device) || !Result || !Result->Failure.empty())
        continue;
      bool IsTarget = First->Runs->IsTarget;
      if (Its.Host) {
        if (!IsTarget || !Result->DependsOnPass)
          continue;
        Its.Device = &Trade.add(Work.open(*T, CompilePass::Device, IsTarget),
                                /*Exports=*/false);
        Its.Device->Providers = First->Providers;
      } else {
        if (!First->isNeeded() ||
            !(Result->DependsOnPass || (IsTarget && AreFindingsFinal &&
                                        deservesBothPasses(*T, *Result))))
          continue;
        UnitPass &Host = Work.open(*T, CompilePass::Host, IsTarget);
        if (!Host.latest())
          Host.Earlier = First->Runs->Result;
        // The host's functions must be summarised as the host runs them.
        Its.Host = &Trade.add(Host, /*Exports=*/Result->DependsOnPass);
        Its.Host->Providers = First->Providers;
        if (Result->DependsOnPass) {
          First->Exports = false;
          First->Asked.clear();
        }
      }
      Added = true;
    }
    return Added;
  }

  /// Adds the units that may export a summary which the targets depend on.
  bool addDefiners() {
    if (Others.isAll(Included))
      return false;
    TargetSet Likely;
    for (const Exchange::Member &M : Trade.members())
      if (const UnitResult *Latest = M.Runs->latest(); Latest && M.isNeeded())
        Likely.insert_range(Others.mayDefine(*M.Runs->Linted, *Latest,
                                             newCalls(M, *Latest), Included));
    std::vector<UnitPass *> Added;
    for (const Target *T : Likely) {
      Added.push_back(&add(*T, /*IsTarget=*/false));
    }
    Work.complete(Added);
    for (const UnitPass *Each : Added)
      if (!Each->Result->Failure.empty())
        Others.noteFailure(Each->Linted->File, Each->Result->Failure);
    return !Added.empty();
  }

  /// The called functions that matter, and that nobody has looked for yet.
  std::vector<SharedFunction> newCalls(const Exchange::Member &M,
                                       const UnitResult &Result) {
    std::vector<unsigned> Demands = M.demands(Result);
    auto Matters = [&](const SharedFunction &F) {
      return any_of(Demands, [&](unsigned Place) {
        StringRef Key = Result.WantedSummaries[Place];
        return M.Runs->IsTarget || Key.contains(F.Name) ||
               (Key.starts_with(F.Header) &&
                Key.ends_with(FrontEnd::MemberSuffix));
      });
    };
    std::vector<SharedFunction> Calls;
    for (const SharedFunction &F : Result.Called)
      if (!Sought.count({F.Name, F.Header}) && Matters(F)) {
        Sought.insert({F.Name, F.Header});
        Calls.push_back(F);
      }
    return Calls;
  }

  Parses &Work;
  Neighbours &Others;
  Exchange Trade;
  /// The files that fixes have changed.
  std::vector<std::string> Fixed;
  MapVector<const Target *, Passes> Units;
  /// Those of the units that are no mere guess.
  TargetSet Included;
  std::set<std::pair<std::string, std::string>> Sought;
};

} // namespace

std::vector<Outcome> Linter::lint(ArrayRef<const Target *> Targets,
                                  Neighbours &Others) {
  Parses Work(Shared, Files, Parses::Depth::Checks);
  std::vector<Outcome> Outcomes =
      Round(Work, Others, Files.editedPaths()).run(Targets);
  Work.close();
  return Outcomes;
}

std::vector<Outcome> Linter::scan(ArrayRef<const Target *> Targets) {
  Parses Work(Shared, Files, Parses::Depth::Includes);
  std::vector<UnitPass *> Host, Device;
  for (const Target *T : Targets)
    Host.push_back(&Work.open(*T, CompilePass::Host, /*IsTarget=*/true));
  Work.complete(Host);
  for (const UnitPass *First : Host)
    Device.push_back(
        First->Result->DependsOnPass && First->Result->Failure.empty()
            ? &Work.open(*First->Linted, CompilePass::Device, /*IsTarget=*/true)
            : nullptr);
  Work.complete(filter_to_vector(Device, [](UnitPass *Each) { return Each; }));
  std::vector<Outcome> Outcomes;
  for (auto [First, Second] : zip(Host, Device))
    Outcomes.push_back(outcomeOf(First, Second));
  return Outcomes;
}

void Linter::finish() {
  if (Shared.Parsed)
    Shared.Cache.trim(Shared.Headers.built() || Shared.Parsed > FewUnits);
  if (Shared.CommandLine.CacheStats)
    errs() << formatv("cuda-tidy: cache: {0} reused, {1} parsed, {2} of them "
                      "over a preamble, {3} preambles built\n",
                      Shared.Results.reused(), Shared.Parsed,
                      Shared.ParsedOverPreamble, Shared.Headers.built());
}

} // namespace cuda_tidy
