#include "checks/engine/Analysis.h"
#include "checks/FrontEnd.h"
#include "checks/engine/Engine.h"
#include "checks/engine/ProjectCalls.h"
#include "checks/syntax/Postponed.h"
#include "checks/syntax/Skipped.h"

using namespace clang;

namespace cuda_tidy {
namespace {

// The run of a callee that no call names starts inside its caller's; this
// bounds the stack.
constexpr unsigned MaxNesting = 24;

bool isSlot(QualType Type) {
  return isAddress(Type) && !Type->isNullPtrType() &&
         Type->getPointeeType()->isPointerType();
}

/// Describes one of the user's own allocators or deallocators as the table
/// would.
std::optional<api::Function> configured(const FunctionDecl &Callee,
                                        const Settings &Options) {
  using api::Action;
  const std::tuple<const std::vector<std::string> &, Action, Space, Family>
      Lists[] = {{Options.DeviceAllocators, Action::Allocate, Space::Device,
                  Family::CudaDevice},
                 {Options.ManagedAllocators, Action::Allocate, Space::Managed,
                  Family::CudaDevice},
                 {Options.PinnedAllocators, Action::Allocate, Space::Pinned,
                  Family::CudaHost},
                 {Options.DeviceDeallocators, Action::Release, Space::Unknown,
                  Family::CudaDevice},
                 {Options.PinnedDeallocators, Action::Release, Space::Unknown,
                  Family::CudaHost}};
  for (const auto &[Names, Does, In, Of] : Lists) {
    if (Names.empty() || !Callee.getIdentifier() ||
        !llvm::is_contained(Names, Callee.getQualifiedNameAsString()))
      continue;
    api::Function Entry{Callee.getName(),     Does, {}, In, Of,
                        api::Wait::Everything};
    if (Does == Action::Allocate && Callee.getReturnType()->isPointerType())
      return Entry;
    for (const ParmVarDecl *Parameter : Callee.parameters()) {
      api::Argument &Next = Entry.Arguments.emplace_back();
      QualType Type = Parameter->getType();
      if (Does == Action::Allocate && isSlot(Type))
        Next = {api::Role::Slot, false, true};
      else if (Does == Action::Release && Type->isPointerType() &&
               !isSlot(Type))
        Next = {api::Role::Released};
      if (Next.Is != api::Role::None)
        return Entry;
    }
  }
  return std::nullopt;
}

} // namespace

const api::Function *Analysis::entryOf(const FunctionDecl &Callee) {
  auto [Known, IsNew] = Entries.try_emplace(&Callee);
  if (IsNew) {
    std::optional<api::Function> Own = configured(Callee, Options);
    Known->second = Own ? &Log.ConfiguredCalls.emplace_back(std::move(*Own))
                        : describedEntry(Callee, Options);
    if (!Known->second)
      Known->second = api::lookup(Callee);
  }
  return Known->second;
}

const FlowGraph *Analysis::graphOf(const FunctionDecl &Definition) {
  auto [Known, IsNew] = Graphs.try_emplace(&Definition);
  if (!IsNew)
    return Known->second.get();
  // The instances of a template have one text.
  const FunctionDecl *Pattern = Definition.getTemplateInstantiationPattern();
  const Stmt *Text =
      Pattern && Pattern->getBody() ? Pattern->getBody() : Definition.getBody();
  Known->second = FlowGraph::build(
      Definition, Offloaded.try_emplace(Text, PP, *Text).first->second);
  return Known->second.get();
}

bool Analysis::isUserCode(const FunctionDecl &Callee) {
  auto [Known, IsNew] = UserCode.try_emplace(&Callee);
  if (IsNew)
    Known->second = Index.isUserCode(Callee);
  return Known->second;
}

const FunctionDecl *Analysis::definitionToRun(const FunctionDecl &Callee,
                                              bool OnDevice) {
  const FunctionDecl *Definition = nullptr;
  return isUserCode(Callee) && Callee.hasBody(Definition) &&
                 Definition->getBody() && !Definition->isDependentContext() &&
                 (OnDevice ? Declared.runsOnDevice(*Definition)
                           : Declared.runsOnHost(*Definition))
             ? Definition
             : nullptr;
}

bool Analysis::mayCallCuda(const FlowGraph &Graph) {
  return llvm::any_of(Graph.callees(), [&](const FunctionDecl *Callee) {
    if (const api::Function *Entry = entryOf(*Callee))
      return Entry->IsCuda;
    if (Callee->hasAttr<CUDAGlobalAttr>())
      return true;
    auto Known = Outcomes.find(
        {definitionToRun(*Callee, /*OnDevice=*/false), /*OnDevice=*/false});
    return Known != Outcomes.end() && Known->second.IsFinished &&
           !Known->second.IsPlain;
  });
}

/// However deep the calls go, each run then finds its callees' summaries ready.
void Analysis::runCalleesFirst(const FunctionDecl &Top, bool OnDevice) {
  std::vector<std::pair<Key, llvm::ArrayRef<const FunctionDecl *>>> Stack;
  auto Enter = [&](const FunctionDecl *Definition, bool IsOnDevice) {
    if (!Definition || !Scheduled.insert({Definition, IsOnDevice}).second)
      return;
    const FlowGraph *Graph = graphOf(*Definition);
    Stack.emplace_back(Key{Definition, IsOnDevice},
                       Graph ? Graph->callees()
                             : llvm::ArrayRef<const FunctionDecl *>());
  };
  for (Enter(&Top, OnDevice); !Stack.empty();) {
    auto &[Caller, Callees] = Stack.back();
    if (Callees.empty()) {
      // Device code is run when a launch is followed, unless it is far down.
      if (!Caller.second || Stack.size() > MaxNesting / 2)
        outcomeOf(*Caller.first, Caller.second);
      Stack.pop_back();
      continue;
    }
    const FunctionDecl &Callee = *Callees.consume_front();
    bool IsOnDevice = Caller.second || Callee.hasAttr<CUDAGlobalAttr>();
    Enter(definitionToRun(Callee, IsOnDevice), IsOnDevice);
  }
}

bool Analysis::mayRun(const FunctionDecl &Definition) {
  size_t Bytes = Log.Storage.getBytesAllocated() +
                 Log.Numbers.count() * sizeof(Term) + Accesses * sizeof(Access);
  return Templated.mayRun(Definition, Bytes > budget::LogBytes);
}

const Analysis::Outcome *Analysis::outcomeOf(const FunctionDecl &Definition,
                                             bool OnDevice) {
  RestsOn.add(RestsOn.Running, &Definition);
  Key Which{&Definition, OnDevice};
  if (auto Known = Outcomes.find(Which);
      Known != Outcomes.end() && Known->second.Cost)
    return Known->second.IsFinished ? &Known->second : nullptr;
  if (Nesting == MaxNesting) {
    Unreached.insert(&Definition);
    return nullptr;
  }
  if (!Outcomes.count(Which) && !mayRun(Definition))
    return nullptr;

  Outcome &Result = Outcomes[Which];
  Result.Cost = 1;
  Result.IsFinished = false;
  Run Entries;
  Entries.Function = &Definition;
  ++Nesting;
  Engine Eng(*this, Entries);
  const Decl *Caller = std::exchange(RestsOn.Running, &Definition);
  Eng.run(OnDevice, Result);
  Accesses += Entries.Accesses.size() + Entries.LocalAccesses.size();
  RestsOn.Running = Caller;
  for (const ValueDecl *Holder : Result.HoldersRead.holders())
    RestsOn.add(&Definition, Holder);
  --Nesting;
  Result.IsFinished = true;
  Finished.push_back(Which);
  if (OnDevice) {
    if (Definition.hasAttr<CUDAGlobalAttr>())
      Log.KernelRuns.emplace_back(std::move(Entries)).index();
    return &Result;
  }
  llvm::copy_if(Eng.Heap.objects(), std::back_inserter(Pageable),
                [](const Object *Each) { return Each->In == Space::Pageable; });
  if (!Result.Logged)
    Result.Logged = &Log.Runs.emplace_back();
  *Result.Logged = std::move(Entries);
  Result.Logged->index();
  return &Result;
}

void Analysis::runAgainWithInvariants() {
  for (Key Which : std::exchange(Finished, {})) {
    Outcome &Earlier = Outcomes[Which];
    if (Which.second || Earlier.IsOverBudget ||
        !Presumed.mayChange(Earlier.HoldersRead) || !mayRun(*Which.first))
      continue;
    Earlier.Cost = 0;
    outcomeOf(*Which.first, /*OnDevice=*/false);
  }
}

void Analysis::doubtWhatMayBePinned() {
  for (Object *Each : Pageable) {
    const auto *Variable = dyn_cast_or_null<VarDecl>(Each->Decl);
    bool OutlivesRun = Each->IsPresumed || (Each->Is == Region::Variable &&
                                            Variable->hasGlobalStorage());
    if ((Pins && OutlivesRun) || (PinsUnknown && Each->EscapesAt))
      Each->In = Space::Unknown;
  }
}

void Analysis::tellFrontEnd() {
  FrontEnd *Host = FrontEnd::current();
  if (!Host)
    return;
  exportSummaries();
  Host->Needs = RestsOn.needs();
  for (const FunctionDecl *Function : Index.functions()) {
    auto IsSkipped = [&](bool OnDevice) {
      auto Found = Outcomes.find({Function, OnDevice});
      return Found != Outcomes.end() && Found->second.IsOverBudget;
    };
    if (IsSkipped(false) || IsSkipped(true) || Unreached.contains(Function))
      reportSkipped(*Function);
  }
}

void Analysis::runEach(ArrayRef<const FunctionDecl *> Functions) {
  ReplacesNew = llvm::any_of(Index.functions(), [](const FunctionDecl *Each) {
    return Each->getDeclName().isAnyOperatorNew() && !isa<CXXMethodDecl>(Each);
  });
  for (const FunctionDecl *Function : Functions)
    if (Declared.runsOnHost(*Function))
      runCalleesFirst(*Function, /*OnDevice=*/false);
    else if (Function->hasAttr<CUDAGlobalAttr>() &&
             Declared.runsOnDevice(*Function) &&
             !Templated.Followed.contains(Function))
      outcomeOf(*Function, /*OnDevice=*/true);
}

void Analysis::runPostponed() {
  const auto &Kernels = Postponed::current().Kernels;
  if (Kernels.empty())
    return;
  for (const FunctionDecl *Kernel : Kernels)
    if (!Templated.Followed.contains(Kernel) && Templated.admit(*Kernel) &&
        definitionToRun(*Kernel, /*OnDevice=*/true))
      if (const Outcome *Alone = outcomeOf(*Kernel, /*OnDevice=*/true);
          Alone && Alone->IsCutShort)
        Templated.noteTooLarge(*Kernel);
  // They may have brought other functions.
  Index.update();
  runEach(Index.functions());
}

void Analysis::runOnly(ArrayRef<const FunctionDecl *> Functions) {
  runEach(Functions);
  // The other functions may pin memory, and set all but the members of
  // templates.
  Pins = true;
  llvm::SmallVector<const ValueDecl *> Open(Index.globals().begin(),
                                            Index.globals().end());
  Presumed.forEachMember([&](const FieldDecl &Member, const Region *) {
    if (!isa<ClassTemplateSpecializationDecl>(Member.getParent()))
      Open.push_back(&Member);
  });
  for (const ValueDecl *Holder : Open)
    Presumed.record(Holder, Value());
  Presumed.solve(Index);
  runAgainWithInvariants();
  doubtWhatMayBePinned();
}

void Analysis::run() {
  runEach(Index.functions());
  runPostponed();
  Presumed.solve(Index);
  tradeInvariants();
  runAgainWithInvariants();
  tellFrontEnd();
  doubtWhatMayBePinned();
}

} // namespace cuda_tidy
