#include "checks/engine/Engine.h"

using namespace clang;

namespace cuda_tidy {
namespace {

constexpr size_t MaxEffects = 256, MaxLoads = 4, MaxGuardsPerEffect = 4;

/// How a caller finds the region, if it can.
std::optional<AccessPath> pathTo(const Region &Target) {
  AccessPath Path;
  const Object *Step = &objectOf(Target);
  for (; Step->Parent && Path.Loads.size() < MaxLoads; Step = Step->Parent)
    Path.Loads.insert(Path.Loads.begin(), Step->ParentOffset);
  Path.Argument = Step->Argument.value_or(0);
  return Step->Argument ? std::optional(Path) : std::nullopt;
}

/// Whether a caller can have no say in it: some element, round or input from
/// outside meets it, whatever memory was passed.
bool isBeyondCallers(const BranchCondition &Taken) {
  return Taken.Is == BranchCondition::LoopTest ||
         Taken.Condition->has(PerElement) ||
         Taken.Condition->hasOnly(Origin::Outside | Origin::Status |
                                  Origin::Widened | Origin::Address |
                                  Origin::Device);
}

} // namespace

void Summarizer::findInputs() {
  for (auto [Symbol, Position] : Parameters)
    Inputs[Symbol] = {{Position}};
  for (const Object *Each : Heap.objects())
    if (std::optional<AccessPath> Path =
            Each->Address ? pathTo(*Each) : std::nullopt)
      Inputs[Each->Address] = {*Path};
  Heap.forEachNumberOnEntry(
      [&](const Object &Holder, int64_t Offset, const Term &Symbol) {
        if (std::optional<AccessPath> Path = pathTo(Holder))
          Inputs[&Symbol] = {*Path, Offset};
      });
}

Formula Summarizer::describe(const Term *Whole) const {
  return cuda_tidy::describe(Whole, [&](const Term &Symbol) {
    auto Found = Inputs.find(&Symbol);
    return Found == Inputs.end() ? std::nullopt : std::optional(Found->second);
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

void Summarizer::add(Effect Made, const Region &Target, PathCondition Path) {
  std::optional<AccessPath> Of = pathTo(Target);
  std::vector<Effect> &Effects = Described.Effects;
  if (!Of || Effects.size() >= MaxEffects)
    return;
  Made.Of = *Of;
  if (Path) {
    Guard Under = guardOf(Path);
    Made.Guard = describe(Under.Visible);
    Made.HasHiddenGuard = Under.HasHidden;
  }
  size_t Alike = 0;
  for (const Effect &Other : Effects) {
    if (std::tie(Other.Is, Other.Of, Other.By, Other.From) !=
        std::tie(Made.Is, Made.Of, Made.By, Made.From))
      continue;
    if (Other == Made || (Other.Guard.empty() && !Other.HasHiddenGuard) ||
        ++Alike == MaxGuardsPerEffect)
      return;
  }
  Effects.push_back(std::move(Made));
}

void Summarizer::addAccesses() {
  for (const Access &Use : Entries.Accesses) {
    const Region *Target = Use.Pointer.region();
    if (!Target || Target->Is != Region::Input || Use.Guard)
      continue;
    Effect Made{Effect::Reads, {}, 0, Use.By};
    if (Use.Entry && !Use.Pointer.Offset && !Use.Pointer.Index)
      Made.Size = describe(Use.Bytes);
    if (Use.Reads)
      add(Made, *Target, Use.At.Path);
    Made.Is = Effect::Writes;
    if (Use.Writes)
      add(Made, *Target, Use.At.Path);
  }
  for (const Region *Target : Eng.Placement.Pinned)
    add({Effect::Pins}, *Target, nullptr);
}

void Summarizer::addReleases() {
  for (const Release &Freed : Entries.Releases) {
    const Region *Target = Freed.Pointer.region();
    if (!Target || Freed.Pointer.Offset || Freed.Pointer.Index)
      continue;
    Effect Made{Effect::Releases, {}, 0, Agent::Host, Space::Unknown, Freed.As};
    const Released *Gone = Heap.Now.Releases.get(Target->Id);
    if (Gone && Gone->At.Order == Freed.At.Order)
      Made.Guard = describe(Gone->Guard);
    if (Gone && (!Gone->Guard || !Made.Guard.empty())) {
      add(Made, *Target, nullptr);
    } else {
      Made.Is = Effect::MayRelease;
      add(Made, *Target, Freed.At.Path);
    }
  }
}

void Summarizer::addNewMemory(const Value &Result) {
  auto Add = [&](const Value &Pointer, Effect Made) {
    const Region *Target = Pointer.Target;
    if (Pointer.space() == Space::Unknown ||
        (Target->Is != Region::Allocation && !Target->IsPresumed &&
         !objectOf(*Target).IsEither) ||
        Described.Effects.size() >= MaxEffects)
      return;
    if (const Released *Gone = Heap.Now.Releases.get(Target->Id);
        Pointer.IsExact && Gone && !Gone->Guard)
      return;
    Made.In = Target->In;
    if (!Pointer.Offset && !Pointer.Index) {
      Made.From = Target->From;
      Made.Size = describe(Pointer.IsExact ? Target->Size : nullptr);
    }
    Described.Effects.push_back(std::move(Made));
  };
  auto AddStores = [&](const Region &Holder, const AccessPath &Path) {
    for (const auto &[Offset, Held] : Heap.heldBy(Holder))
      Add(Held, {Effect::Stores, Path, Offset});
  };
  QualType Type = Entries.Function->getReturnType();
  if (Type->isRecordType() && Result.region())
    AddStores(*Result.Target, {AccessPath::Result});
  else if (Type->isPointerType())
    Add(Result, {Effect::Returns});
  // Loading from an object can create more.
  for (const Object *Input : llvm::to_vector(Heap.objects()))
    if (std::optional<AccessPath> Path =
            Input->Is == Region::Input ? pathTo(*Input) : std::nullopt)
      AddStores(*Input, *Path);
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
  findInputs();
  addAccesses();
  addReleases();
  if (!Eng.IsPathOver) {
    addNewMemory(Result);
    Described.Precondition = precondition();
  }
  return std::move(Described);
}

} // namespace cuda_tidy
