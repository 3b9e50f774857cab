#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxEffects = 256, MaxLoads = 4, MaxGuardsPerEffect = 4;

/// Whether a caller can have no say in it: some element, round or input from
/// outside meets it, whatever memory was passed.
bool isBeyondCallers(const BranchCondition &Taken) {
  return Taken.Is == BranchCondition::LoopTest ||
         Taken.Condition->has(PerElement) ||
         Taken.Condition->hasOnly(Origin::Outside | Origin::Status |
                                  Origin::Widened | Origin::Address |
                                  Origin::Device);
}

/// Whether the first thread, or the first round, begins with the first byte.
bool isAtStart(Terms &Numbers, const Access &Use) {
  if (Use.Pointer.Offset || !Use.Pointer.Index)
    return !Use.Pointer.Offset;
  Terms::Substitution First;
  for (const Term *Symbol : Use.Pointer.Index->symbols())
    if (Symbol->From == Origin::Thread)
      First[Symbol] = Numbers.constant(0);
  return Numbers.substitute(Use.Pointer.Index, First)->Known == 0 &&
         llvm::none_of(
             branches(Use.At.Path), [&](const BranchCondition &Taken) {
               return Taken.Condition && Taken.Condition->has(Origin::Thread) &&
                      Numbers.substitute(Taken.Condition, First)->Known == 0;
             });
}

/// Whether the device needs what the caller left in the memory, given that no
/// access to it comes before this one. Data may keep a thread from a plain
/// read, but an atomic total needs its start whichever threads add to it.
bool needsContents(const Run &In, const Access &Read) {
  if (!Read.Reads || Read.By == Agent::Host || Read.Guard || In.IsDamaged ||
      Read.Pointer.Target->EscapesAt.value_or(UINT_MAX) < Read.At.Order ||
      (Read.Threads && Read.Threads->IsOverBudget) ||
      (Read.Queued && Read.Queued->IsCaptured != false))
    return false;
  bool IsAtomic = Read.Writes && Read.Call;
  auto HangsOnData = [&](const BranchCondition &Taken) {
    return Taken.Is == BranchCondition::Choice &&
           !(IsAtomic && Taken.In->OnDevice) &&
           Taken.Condition->has(Origin::Data | Origin::Widened);
  };
  auto MayPrepareIt = [&](const Access &Other) {
    return Read.Threads && Other.Threads == Read.Threads &&
           Other.Pointer.Target == Read.Pointer.Target && !Other.Reads &&
           !(Read.Pointer.Index && isSame(Other.Pointer, Read.Pointer));
  };
  return llvm::none_of(branches(Read.At.Path), HangsOnData) &&
         llvm::none_of(In.Accesses, MayPrepareIt);
}

} // namespace

std::optional<AccessPath> Summarizer::pathTo(const Region &Target) {
  AccessPath Path;
  const Object *Step = &objectOf(Target);
  for (; Step->Parent && Path.Loads.size() < MaxLoads; Step = Step->Parent)
    Path.Loads.insert(Path.Loads.begin(), Step->ParentOffset);
  if (Step->Argument) {
    Path.Argument = *Step->Argument;
  } else if (!Step->SharedName.empty()) {
    std::vector<std::string> &Names = Described.Globals;
    size_t Position = llvm::find(Names, Step->SharedName) - Names.begin();
    if (Position == Names.size())
      Names.push_back(Step->SharedName.str());
    Path.Argument = AccessPath::FirstGlobal + static_cast<int>(Position);
  } else {
    return std::nullopt;
  }
  return Path;
}

void Summarizer::findInputs() {
  for (const Object *Each : Heap.objects())
    if (Each->Address && Each->Is == Region::Input)
      Inputs[Each->Address] = {Each, std::nullopt};
  Heap.forEachNumberOnEntry(
      [&](const Object &Holder, int64_t Offset, const Term &Symbol) {
        Inputs[&Symbol] = {&Holder, Offset};
      });
}

Formula Summarizer::describe(const Term *Whole) {
  return cuda_tidy::describe(
      Whole, [&](const Term &Symbol) -> std::optional<CallerValue> {
        if (auto Given = Parameters.find(&Symbol); Given != Parameters.end())
          return CallerValue{{Given->second}};
        auto [Holder, Offset] = Inputs.lookup(&Symbol);
        std::optional<AccessPath> Path =
            Holder ? pathTo(*Holder) : std::nullopt;
        return Path ? std::optional(CallerValue{*Path, Offset}) : std::nullopt;
      });
}

Summarizer::Guard Summarizer::guardOf(PathCondition Path) {
  llvm::SmallVector<PathCondition> New;
  for (; Path && !Guards.contains(Path); Path = Path->Before)
    New.push_back(Path);
  Guard So = Guards.lookup(Path);
  for (PathCondition Taken : llvm::reverse(New)) {
    // A loop over the length in a struct says nothing of where the data lies.
    if (Taken->Is == BranchCondition::Choice ||
        (Taken->isBranch() && !Taken->Condition->has(Origin::Stored))) {
      const Term *All = Numbers.both(So.Visible, Taken->Condition);
      if (!describe(All).empty())
        So.Visible = All;
      else
        So.HasHidden |= !isBeyondCallers(*Taken);
    }
    Guards[Taken] = So;
  }
  return So;
}

void Summarizer::push(Effect Made) {
  if (Described.Effects.size() < MaxEffects)
    Described.Effects.push_back(std::move(Made));
  else
    Described.IsComplete = false;
}

void Summarizer::add(Effect Made, const Region &Target, PathCondition Path,
                     const Term *Also) {
  std::optional<AccessPath> Of = pathTo(Target);
  if (!Of)
    return;
  Made.Of = *Of;
  Guard Under = guardOf(Path);
  Made.Guard = describe(Numbers.both(Under.Visible, Also));
  Made.HasHiddenGuard = Under.HasHidden;
  size_t Alike = 0;
  for (const Effect &Other : Described.Effects) {
    if (std::tie(Other.Is, Other.Of, Other.By, Other.From) !=
        std::tie(Made.Is, Made.Of, Made.By, Made.From))
      continue;
    if (Other == Made || (Other.Guard.empty() && !Other.HasHiddenGuard) ||
        ++Alike == MaxGuardsPerEffect)
      return;
  }
  push(std::move(Made));
}

void Summarizer::addAccesses() {
  llvm::SmallPtrSet<const Region *, 16> Met, Arrays;
  for (const Access &Use : Entries.Accesses)
    if (Use.Pointer.Offset || Use.Pointer.Index || !Use.Bytes ||
        !Use.Bytes->Known)
      Arrays.insert(Use.Pointer.Target);
  for (const Access &Use : Entries.Accesses) {
    const Region *Target = Use.Pointer.region();
    if (!Target || Target->Is != Region::Input ||
        !objectOf(*Target).SharedName.empty())
      continue;
    bool IsFirst = Met.insert(Target).second;
    if (Use.Guard &&
        describe(Numbers.both(guardOf(Use.At.Path).Visible, Use.Guard)).empty())
      continue;
    Effect Made{Effect::Reads, {}, 0, Use.By};
    Made.IsAtStart = isAtStart(Numbers, Use);
    Made.ComesFirst = IsFirst && needsContents(Entries, Use);
    if (Use.By == Agent::Device && !Use.Entry && !Arrays.contains(Target)) {
      Made.Size = describe(Use.Bytes);
    } else if (Use.Entry && !Use.Pointer.Offset && !Use.Pointer.Index) {
      Made.Size = describe(Use.Bytes);
      // A formula does not tell a `sizeof` from another number.
      bool IsPlain = Use.Bytes && !Use.Bytes->any([](const Term &Part) {
        return Part.Known.has_value();
      });
      const auto *Given = dyn_cast<Expr>(Use.At.Stmt);
      if (IsPlain && Given)
        Made.Stride = std::max<int64_t>(
            1, sizeOf(AST, pointee(Given->IgnoreParenCasts()->getType())));
    }
    if (Use.Reads)
      add(Made, *Target, Use.At.Path, Use.Guard);
    Made.Is = Effect::Writes;
    Made.ComesFirst = false;
    if (Use.Writes)
      add(Made, *Target, Use.At.Path, Use.Guard);
  }
  for (const Region *Target : Eng.Placement.Pinned)
    add({Effect::Pins}, *Target, nullptr);
}

void Summarizer::addReleases() {
  for (const Release &Freed : Entries.Releases) {
    const Region *Target = Freed.Pointer.region();
    if (!Target || Freed.Pointer.Offset || Freed.Pointer.Index)
      continue;
    const Released *Gone = Heap.Now.Releases.get(Target->Id);
    bool IsCertain = Gone && (!Gone->Guard || !describe(Gone->Guard).empty());
    add({IsCertain ? Effect::Releases : Effect::MayRelease,
         {},
         0,
         Agent::Host,
         Space::Unknown,
         Freed.As},
        *Target,
        // Where it is certain, the conditions out of sight choose only how.
        IsCertain && guardOf(Freed.At.Path).HasHidden &&
                llvm::all_of(Entries.Releases,
                             [&](const Release &Other) {
                               return Other.Pointer.Target != Target ||
                                      Other.As == Freed.As;
                             })
            ? nullptr
            : Freed.At.Path,
        IsCertain ? Gone->Guard : nullptr);
  }
}

void Summarizer::addQueueing() {
  std::optional<Lane> Only;
  if (Heap.Now.LastUnseenCall)
    return;
  for (const Operation *Each : Entries.Operations) {
    const api::Function *Entry = Each->Entry;
    bool MayWait = Entry && (Entry->Waits != api::Wait::Nothing ||
                             Entry->Does == api::Action::Copy ||
                             Entry->Does == api::Action::CallHost ||
                             Entry->Does == api::Action::SetDevice);
    if (MayWait || Each->SignalsTo ||
        (Each->IsQueued ? !Only.value_or(Each->Stream).mustBe(Each->Stream)
                        : Each->Stream.Is != Lane::Host))
      return;
    if (Each->IsQueued)
      Only = Each->Stream;
  }
  if (Eng.Queues.HasPolled)
    return;
  if (!Only) {
    Described.Queues = Summary::QueuesNothing;
  } else if (Only->Is == Lane::Legacy) {
    Described.Queues = Summary::InDefaultStream;
  } else if (std::optional<AccessPath> Path = Only->Is == Lane::Given
                                                  ? pathTo(*Only->Handle)
                                                  : std::nullopt) {
    Described.Queues = Summary::InStream;
    Described.Stream = *Path;
  }
}

Formula Summarizer::precondition() {
  const Term *All = nullptr;
  for (const BranchCondition &Each : branches(Heap.Now.Path))
    if (const Term *More = Numbers.both(Each.Condition, All);
        Each.Condition && !describe(More).empty())
      All = More;
  return describe(All);
}

Summary Summarizer::summarize(const Value &Result) {
  // Code that is missing, or was not run, may have done anything.
  bool IsWhole = !Eng.IsPathOver && !Entries.IsDamaged && !frame().OnDevice &&
                 Eng.Steps <= budget::Run && !Entries.Function->isVariadic() &&
                 Active->Graph.handlers().empty();
  Described.IsComplete = IsWhole;
  findInputs();
  addAccesses();
  addReleases();
  if (IsWhole)
    addQueueing();
  if (!Eng.IsPathOver && !frame().OnDevice)
    addAftermath(Result);
  if (!Eng.IsPathOver)
    Described.Precondition = precondition();
  Described.ChangesExposed |= !Described.IsComplete;
  Described.Effects.insert(Described.Effects.begin(), Allocations.begin(),
                           Allocations.end());
  return std::move(Described);
}

} // namespace cuda_tidy
