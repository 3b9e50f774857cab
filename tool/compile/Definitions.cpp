#include "tool/compile/Definitions.h"

using namespace llvm;

namespace cuda_tidy {

Definitions::Definitions(const StringMap<const FileOutline *> &Files,
                         const FileOutline &CommandLines) {
  auto AddMacros = [&](const FileOutline &Outline) {
    for (const auto &[Name, Replacement] : Outline.Macros)
      Macros[Name].push_back(&Replacement);
  };
  AddMacros(CommandLines);
  for (const auto &[Path, Outline] : Files)
    AddMacros(*Outline);
  auto KeysOf = [](const auto &Map) {
    return std::vector<StringRef>(Map.keys().begin(), Map.keys().end());
  };
  for (const auto &[Path, Outline] : Files)
    for (const auto *Code : {&Outline->Always, &Outline->Conditional})
      Stretches.push_back({{Path.str(), Code == &Outline->Conditional},
                           Code,
                           expand(KeysOf(Code->Heads)),
                           expand(KeysOf(Code->Outer))});
}

Definitions::Expansion Definitions::expand(std::vector<StringRef> Words) const {
  Expansion Made;
  while (!Words.empty()) {
    auto Macro = Macros.find(Words.back());
    Words.pop_back();
    if (Macro == Macros.end())
      continue;
    for (const FileOutline::Part *Replacement : Macro->second) {
      Made.HasHeads |= !Replacement->Heads.empty();
      Made.Pastes |= Replacement->Pastes;
      Made.Names.insert_range(Replacement->Heads.keys());
      for (const auto &[Word, IsUncalled] : Replacement->Outer) {
        if (IsUncalled)
          Made.Names.insert(Word);
        if (Made.Words.insert(Word).second)
          Words.push_back(Word);
      }
    }
  }
  return Made;
}

bool Definitions::Stretch::mayBeHead(StringRef Word) const {
  return Code->Heads.contains(Word) || OfHeads.Words.contains(Word) ||
         (OfOuter.HasHeads &&
          (Code->Outer.lookup(Word) || OfOuter.Names.contains(Word)));
}

std::vector<const Definitions::Place *> Definitions::of(StringRef Name) const {
  std::vector<const Place *> Found;
  for (const Stretch &S : Stretches)
    if (S.mayBeHead(Name) ||
        ((S.OfOuter.HasHeads ? S.OfOuter : S.OfHeads).Pastes &&
         canPaste(Name, [&](StringRef Word) { return S.mayBeHead(Word); })))
      Found.push_back(&S.At);
  return Found;
}

} // namespace cuda_tidy
