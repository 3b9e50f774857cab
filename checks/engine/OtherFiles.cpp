// What the analysis learns from other files through the front end, and tells
// them.
#include "checks/engine/Analysis.h"
#include "checks/engine/SharedNames.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuda_tidy {
namespace {

std::optional<Summary> import(const std::string &Key) {
  FrontEnd *Host = FrontEnd::current();
  if (!Host || Key.empty())
    return std::nullopt;
  Host->WantedSummaries.insert(Key);
  auto Found = Host->ImportedSummaries.find(Key);
  return Found == Host->ImportedSummaries.end() ? std::nullopt
                                                : parseSummary(Found->second);
}

/// Two definitions that differ cancel out, as they do between units.
void exportAs(const std::string &Key, const std::string &Text, const Decl &Of,
              Reliances &RestsOn) {
  RestsOn.addExport(Of, Key);
  auto [Known, IsNew] =
      FrontEnd::current()->ExportedSummaries.try_emplace(Key, Text);
  if (Known->second != Text)
    Known->second.clear();
}

bool isInSourceFile(const FunctionDecl &Function) {
  return Function.getASTContext().getSourceManager().isInMainFile(
      Function.getFirstDecl()->getLocation());
}

void forEachOverridden(const CXXMethodDecl &Method,
                       llvm::function_ref<void(const CXXMethodDecl &)> Visit) {
  for (const CXXMethodDecl *Base : Method.overridden_methods()) {
    Visit(*Base);
    forEachOverridden(*Base, Visit);
  }
}

/// What a call of Base may do, as far as this override of it tells.
std::string describeOverride(Analysis &TU, const FunctionDecl &Override,
                             const CXXMethodDecl &Base) {
  const Analysis::Outcome *Alone =
      interfaceOf(cast<CXXMethodDecl>(*Override.getCanonicalDecl())) == &Base
          ? TU.outcomeOf(Override, /*OnDevice=*/false)
          : nullptr;
  // An implementation out of sight may do more.
  Summary Does = Alone ? Alone->Effects : Summary();
  Does.IsComplete = false;
  Does.ChangesExposed = true;
  Does.Queues = Summary::MayWait;
  return serialize(Does);
}

/// What this unit is likely to export for an interface.
std::string describeOverrides(Analysis &TU, const CXXMethodDecl &Interface) {
  std::set<std::string> Texts;
  for (const FunctionDecl *Function : TU.Index.functions())
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
        Method && TU.Declared.runsOnHost(*Function))
      forEachOverridden(*Method->getCanonicalDecl(),
                        [&](const CXXMethodDecl &Base) {
                          if (declaresSameEntity(&Base, &Interface))
                            Texts.insert(describeOverride(TU, *Function, Base));
                        });
  return Texts.size() == 1 ? *Texts.begin() : "";
}

} // namespace

const Summary *Analysis::imported(const FunctionDecl &Declaration) {
  RestsOn.add(RestsOn.Running, &Declaration);
  auto [Known, IsNew] = Imports.try_emplace(Declaration.getFirstDecl());
  if (!IsNew)
    return Known->second ? &*Known->second : nullptr;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Declaration);
  bool IsInterface = Method && Method->isPureVirtual();
  std::string Key =
      IsInterface ? interfaceName(*Method) : sharedName(Declaration);
  if (!Key.empty() && FrontEnd::current() &&
      (IsInterface || isInSourceFile(Declaration)))
    FrontEnd::current()->AlsoCalled.push_back(placeOf(Declaration));
  // Mostly no other file disagrees, and then this spares a second parse.
  if (IsInterface && !Key.empty() && FrontEnd::current() &&
      Index.isUserCode(*Method))
    FrontEnd::current()->ImportedSummaries.try_emplace(
        Key, describeOverrides(*this, *Method));
  RestsOn.addImport(Declaration, Key);
  Known->second = import(Key);
  return Known->second ? &*Known->second : nullptr;
}

const FunctionDecl *Analysis::onlyOverride(const CXXMethodDecl &Method) {
  if (!Method.isPureVirtual() ||
      !AST.getSourceManager().isInMainFile(Method.getLocation()))
    return nullptr;
  auto [Known, IsNew] = Overrides.try_emplace(Method.getCanonicalDecl());
  if (!IsNew)
    return Known->second;
  unsigned Count = 0;
  const FunctionDecl *&Only = Known->second;
  for (const FunctionDecl *Function : Index.functions())
    if (const auto *Each = dyn_cast<CXXMethodDecl>(Function))
      forEachOverridden(
          *Each->getCanonicalDecl(), [&](const CXXMethodDecl &Base) {
            if (declaresSameEntity(&Base, &Method))
              Only = !Count++ && interfaceOf(*Each->getCanonicalDecl()) == &Base
                         ? Each
                         : nullptr;
          });
  return Known->second;
}

/// The files of a class agree on a member if all that set it export the same.
void Analysis::tradeInvariants() {
  FrontEnd *Host = FrontEnd::current();
  if (!Host)
    return;
  Presumed.forEachMember([&](const FieldDecl &Member, const Region *Example) {
    Summary Points;
    if (Example && Example->In != Space::Pageable)
      Points.Effects.push_back(
          {Effect::Returns, {}, 0, Agent::Host, Example->In, Example->From});
    if (std::string Key = sharedName(Member); !Key.empty())
      exportAs(Key, Points.Effects.empty() ? "" : serialize(Points), Member,
               RestsOn);
  });
  llvm::SmallSetVector<const FieldDecl *, 8> Read;
  for (const Key &Which : Finished)
    for (const ValueDecl *Holder : Outcomes[Which].HoldersRead.holders())
      if (const auto *Member = dyn_cast<FieldDecl>(Holder);
          Member && Index.isUserCode(*Member) && !Presumed.of(Member, false))
        Read.insert(Member);
  for (const FieldDecl *Member : Read) {
    std::string Key = sharedName(*Member);
    if (Key.empty())
      continue;
    for (const CXXMethodDecl *Method :
         cast<CXXRecordDecl>(Member->getParent())->methods())
      if (Method->isUserProvided() && !Method->isDefined() &&
          !Method->isConst())
        Host->AlsoCalled.push_back(placeOf(*Method));
    RestsOn.addImport(*Member, Key);
    // Mostly no other file sets it, and then this spares a second parse.
    if (auto Own = Host->ExportedSummaries.find(Key);
        Own != Host->ExportedSummaries.end())
      Host->ImportedSummaries.insert(*Own);
    std::optional<Summary> Points = import(Key);
    if (!Points || Points->Effects.empty())
      continue;
    Presumed.adopt(*Member, *new (Log.Storage) Region{Region::Allocation,
                                                      Points->Effects[0].In,
                                                      Points->Effects[0].From});
  }
}

void Analysis::exportSummaries() {
  for (const FunctionDecl *Function : Index.functions()) {
    bool IsKernel = Function->hasAttr<CUDAGlobalAttr>();
    if (!(IsKernel ? Declared.runsOnDevice(*Function)
                   : Declared.runsOnHost(*Function)))
      continue;
    if (std::string Key = sharedName(*Function); !Key.empty()) {
      const Outcome *Alone = outcomeOf(*Function, IsKernel);
      exportAs(Key, serialize(Alone ? Alone->Effects : Summary()), *Function,
               RestsOn);
      if (isInSourceFile(*Function))
        FrontEnd::current()->AlsoDefined.push_back(placeOf(*Function));
    }
    const auto *Method = dyn_cast<CXXMethodDecl>(Function->getCanonicalDecl());
    if (!Method)
      continue;
    forEachOverridden(*Method, [&](const CXXMethodDecl &Base) {
      std::string Key = interfaceName(Base);
      if (Key.empty() || !Index.isUserCode(Base))
        return;
      exportAs(Key, describeOverride(*this, *Function, Base), *Function,
               RestsOn);
      FrontEnd::current()->AlsoDefined.push_back(placeOf(Base));
    });
  }
}

} // namespace cuda_tidy
