#include "tool/driver/Neighbours.h"
#include "tool/RealPath.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy {

UnitOutline &Neighbours::outlineOf(const Target &T) {
  if (auto Known = Units.find(&T); Known != Units.end())
    return Known->second;
  std::vector<std::string> Paths = T.MayInclude;
  Paths.push_back(T.File);
  return Units.try_emplace(&T, Paths, T.Source.Flags, Outlines).first->second;
}

void Neighbours::noteBrokenDefiners(const SharedFunction &F) {
  for (const PassedOver &File : Files.brokenFiles()) {
    const FileOutline &Outline = loadOutline(realPath(File.Path), Outlines);
    if (Outline.Always.Heads.contains(F.Name) ||
        Outline.Conditional.Heads.contains(F.Name))
      noteFailure(File.Path, File.Detail);
  }
}

TargetSet Neighbours::mayDefine(const Target &Caller, const UnitResult &Parsed,
                                ArrayRef<SharedFunction> Calls,
                                const TargetSet &Except) {
  TargetSet Found;
  std::set<std::string> Read{Caller.File};
  for (const auto &[Path, Digest] : Parsed.Files)
    Read.insert(Path);
  for (const SharedFunction &F : Calls) {
    // A library of the project may be included as a system header.
    if (!Read.count(F.Header) && !StringRef(F.Header).ends_with("/") &&
        !Files.isNear(Caller, F.Header))
      continue;
    for (const Target *T : Files.projectUnits())
      if (!Except.contains(T) && !Found.contains(T) &&
          outlineOf(*T).mayDefine(F, Read))
        Found.insert(T);
    noteBrokenDefiners(F);
  }
  return Found;
}

std::vector<std::set<size_t>>
Neighbours::likelyCallees(ArrayRef<const Target *> Callers,
                          ArrayRef<const Target *> Definers) {
  // A name that more units define belongs to each of several programs.
  constexpr size_t MaxDefiners = 3;
  StringMap<SmallVector<size_t, 1>> DefinedIn;
  for (auto [Place, T] : enumerate(Definers))
    for (StringRef Name : loadOutline(T->File, Outlines).Functions.keys())
      DefinedIn[Name].push_back(Place);

  using Uses = std::vector<std::pair<StringRef, unsigned>>;
  StringMap<Uses> UsesByFile;
  auto UsesIn = [&](StringRef Path) -> const Uses & {
    auto [Known, IsNew] = UsesByFile.try_emplace(Path);
    Uses &All = Known->second;
    if (!IsNew)
      return All;
    auto Add = [&](const FileOutline::Part &Code) {
      for (const auto &[Word, Count] : Code.Words)
        if (auto Found = DefinedIn.find(Word);
            Found != DefinedIn.end() && Found->second.size() <= MaxDefiners)
          All.emplace_back(Word, Count);
    };
    const FileOutline &Text = loadOutline(Path, Outlines);
    Add(Text.Always);
    Add(Text.Conditional);
    for (const auto &Macro : Text.Macros)
      Add(Macro.second);
    return All;
  };

  std::vector<std::set<size_t>> Callees;
  for (const Target *T : Callers) {
    // In the headers, the first mention is the declaration.
    StringMap<unsigned> Mentions;
    for (StringRef Header : T->MayInclude)
      for (auto [Name, Count] : UsesIn(Header))
        Mentions[Name] += Count;
    for (auto [Name, Count] : UsesIn(T->File))
      Mentions[Name] += Count;
    std::set<size_t> &Its = Callees.emplace_back();
    const FileOutline &Own = loadOutline(T->File, Outlines);
    for (const auto &[Name, Count] : Mentions)
      if (Count > 1 && !Own.Functions.contains(Name))
        Its.insert(DefinedIn[Name].begin(), DefinedIn[Name].end());
  }
  return Callees;
}

bool Neighbours::lacksWords(StringRef Parts) {
  auto [Known, IsNew] = Lacks.try_emplace(Parts);
  if (!IsNew)
    return Known->second;
  auto Has = [&](const FileOutline::Part &Code) {
    return any_of(Code.Words.keys(), [&](StringRef Word) {
      return any_of(split(Parts, ' '), [&](StringRef Part) {
        return Word.contains_insensitive(Part);
      });
    });
  };
  StringSet<> Paths;
  for (const Target *T : Files.projectUnits()) {
    Paths.insert(T->File);
    Paths.insert_range(T->MayInclude);
  }
  return Known->second = none_of(Paths.keys(), [&](StringRef Path) {
           const FileOutline &Text = loadOutline(Path, Outlines);
           return Has(Text.Always) || Has(Text.Conditional) ||
                  any_of(Text.Macros,
                         [&](const auto &Macro) { return Has(Macro.second); });
         });
}

TargetSet Neighbours::mayCall(ArrayRef<Outcome> Definers,
                              const TargetSet &Except) {
  TargetSet Found;
  for (const Outcome &O : Definers)
    for (const SharedFunction &F : O.Passes.front()->Defined)
      for (const Target *T : Files.projectUnits())
        if (!Except.contains(T) && !Found.contains(T) &&
            outlineOf(*T).mayCall(F))
          Found.insert(T);
  return Found;
}

} // namespace cuda_tidy
