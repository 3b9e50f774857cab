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

TargetSet Neighbours::mayDefine(ArrayRef<Outcome> Callers,
                                const TargetSet &Except) {
  TargetSet Found;
  if (Files.isWholeProject() && Except.size() == Files.projectUnits().size())
    return Found;
  DenseSet<std::pair<StringRef, StringRef>> Asked;
  for (const Outcome &O : Callers) {
    std::set<std::string> Parsed = O.files();
    for (const auto &Pass : O.Passes)
      for (const SharedFunction &F : Pass->Called) {
        // A library of the project may be included as a system header.
        if (!Asked.insert({F.Name, F.Header}).second ||
            !(Parsed.count(F.Header) || StringRef(F.Header).ends_with("/") ||
              Files.isNear(*O.Linted, F.Header)))
          continue;
        for (const Target *T : Files.projectUnits())
          if (!Except.contains(T) && !Found.contains(T) &&
              outlineOf(*T).mayDefine(F, Parsed))
            Found.insert(T);
        noteBrokenDefiners(F);
      }
  }
  return Found;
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
