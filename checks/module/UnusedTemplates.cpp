#include "checks/module/UnusedTemplates.h"
#include "checks/FrontEnd.h"
#include "checks/engine/Analysis.h"
#include "checks/module/Instantiator.h"
#include "checks/syntax/Nodes.h"

using namespace clang;

namespace cuda_tidy {

static bool hasErrors(const FunctionDecl *Function) {
  return Function->isInvalidDecl() ||
         anyNode(Function->getBody(), [](const Stmt &Node) {
           const auto *Value = dyn_cast<Expr>(&Node);
           return Value && Value->containsErrors();
         });
}

UnusedTemplates::Trial::Trial(const Unit &Program,
                              ArrayRef<const FunctionDecl *> Instances)
    : Index(Program.AST),
      Code{{Program.AST, Program.PP, Index, Program.Declared},
           Program.Options,
           Log,
           Log.Numbers,
           Verdicts} {
  Analysis(Code.AST, Code.PP, Code.Options, Index, Code.Declared, Log)
      .runOnly(Instances);
  // The errors of an earlier attempt are not counted, but their traces stay.
  for (Run &Each : llvm::concat<Run>(Log.Runs, Log.KernelRuns))
    Each.IsDamaged |= llvm::any_of(Each.Followed, hasErrors);
}

UnusedTemplates::UnusedTemplates(const Unit &Program)
    : Sources(Program.AST.getSourceManager()) {
  if (!currentInstantiator())
    return;
  llvm::SmallPtrSet<const FunctionDecl *, 16> Used;
  for (const FunctionDecl *Function : Program.Index.functions())
    Used.insert(Function->getTemplateInstantiationPattern());
  auto IsUnused = [&](const FunctionDecl *Template) {
    return !Used.contains(Template) && !outerFunction(*Template) &&
           Sources.isInMainFile(Template->getLocation()) &&
           !Program.Declared.isDamaged(*Template);
  };
  // What a member points to is known only from all the methods of its class.
  llvm::SmallPtrSet<const DeclContext *, 4> Classes;
  for (const FunctionDecl *Template : Program.Index.templates())
    if (isa<CXXMethodDecl>(Template) && IsUnused(Template) &&
        !Template->getDescribedFunctionTemplate())
      Classes.insert(Template->getParent());

  std::vector<const FunctionDecl *> Instances[2];
  for (const FunctionDecl *Template : Program.Index.templates()) {
    // A device function is checked in the kernels that call it.
    if (!(IsUnused(Template) || Classes.contains(Template->getParent())) ||
        !(Declarations::isForHost(*Template) ||
          Template->hasAttr<CUDAGlobalAttr>()))
      continue;
    SampleInstances Made = currentInstantiator()(*Template);
    if (!Made[0])
      continue;
    for (auto [All, Instance] : llvm::zip(Instances, Made))
      All.push_back(Instance);
    if (IsUnused(Template))
      Tried.push_back(Made[0]);
  }
  if (!Tried.empty())
    for (const std::vector<const FunctionDecl *> &All : Instances)
      Trials.emplace_back(Program, All);
}

const FunctionDecl *
UnusedTemplates::instanceAround(SourceLocation Where) const {
  auto Found = llvm::find_if(Tried, [&](const FunctionDecl *Instance) {
    CharSourceRange Text =
        Sources.getExpansionRange(Instance->getBody()->getSourceRange());
    return Where.isValid() &&
           Sources.isPointWithin(Where, Text.getBegin(), Text.getEnd());
  });
  return Found == Tried.end() ? nullptr : *Found;
}

void UnusedTemplates::inspect(
    llvm::function_ref<void(const Unit &, Warnings &)> Check,
    Warnings &Found) const {
  if (Trials.empty())
    return;
  // An instance that is beyond the budget is no part of the program.
  auto Skipped = FrontEnd::current()->Skipped;
  Warnings First, Second;
  Check(Trials.front().Code, First);
  auto PlaceOf = [&](const Warning &Each) {
    return Sources.getFileLoc(Each.Range.getBegin());
  };
  auto HasOneAt = [&](const Warnings &All, SourceLocation Where) {
    return llvm::is_contained(llvm::map_range(All, PlaceOf), Where);
  };
  llvm::erase_if(First, [&](const Warning &Each) {
    return !instanceAround(PlaceOf(Each)) || HasOneAt(Found, PlaceOf(Each));
  });
  if (!First.empty())
    Check(Trials.back().Code, Second);
  FrontEnd::current()->Skipped = std::move(Skipped);

  for (Warning &Each : First) {
    if (!HasOneAt(Second, PlaceOf(Each)))
      continue;
    const FunctionDecl &Instance = *instanceAround(PlaceOf(Each));
    std::string Name;
    llvm::raw_string_ostream OS(Name);
    Instance.getNameForDiagnostic(
        OS, Instance.getASTContext().getPrintingPolicy(), /*Qualified=*/true);
    Each.Notes.push_back(
        {Instance.getLocation(),
         "nothing here instantiates this template; it was tried as '" + Name +
             "', and other arguments give the same mistake"});
    Found.push_back({Each.Range, std::move(Each.Text), std::move(Each.Notes),
                     std::nullopt, std::move(Each.Advice)});
  }
}

} // namespace cuda_tidy
