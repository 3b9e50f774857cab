#include "tool/driver/Preambles.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/LeadingIncludes.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// Building a preamble costs more than one parse. It pays when units share it,
/// or when so few are out of date that they are probably being edited.
constexpr size_t FewUnits = 4;

struct SplitFlags {
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> Others;
};

SplitFlags splitFlags(const Unit &Source) {
  SplitFlags Split;
  const std::vector<std::string> &Flags = Source.Flags;
  for (size_t I = 0; I < Flags.size(); ++I) {
    StringRef Flag = Flags[I];
    if (!Flag.consume_front("-I")) {
      Split.Others.push_back(Flags[I]);
      continue;
    }
    SmallString<256> Folder(Flag);
    if (Flag.empty() && I + 1 < Flags.size())
      Folder = Flags[++I];
    sys::path::make_absolute(Source.Directory, Folder);
    Split.IncludeFolders.emplace_back(Folder);
  }
  return Split;
}

/// The leading includes, up to the first that is one of the user's headers.
std::vector<std::string> systemIncludes(const Unit &Source, StringRef Text) {
  std::vector<std::string> Folders = splitFlags(Source).IncludeFolders;
  std::vector<std::string> Names;
  for (const LeadingInclude &Include : leadingIncludes(Text)) {
    if (any_of(Folders, [&](const std::string &Folder) {
          return sys::fs::exists(Folder + "/" + Include.Name);
        }))
      break;
    Names.push_back(Include.Name.str());
  }
  return Names;
}

/// Moves the look-ups inside Probe from Inputs to the result.
std::vector<std::string> takeProbed(std::vector<Input> &Inputs,
                                    StringRef Probe) {
  std::vector<std::string> Names;
  erase_if(Inputs, [&](const Input &Seen) {
    StringRef Name = Seen.Path;
    if (!Name.consume_front(Probe))
      return false;
    if (Name.consume_front("/") && Name != ".")
      Names.push_back(Name.str());
    return true;
  });
  return Names;
}

} // namespace

std::vector<std::string> includeEnvironment() {
  std::vector<std::string> Values;
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Values.push_back(sys::Process::GetEnv(Name).value_or(""));
  return Values;
}

void Preambles::provide(MutableArrayRef<Client> Clients) {
  bool BuildsUnshared = Clients.size() <= FewUnits;

  // Most `-I` folders make no difference to system headers, so a prelude built
  // without them serves many projects.
  Wishes Shared;
  for (Client &C : Clients)
    wish(Shared, C, /*Shared=*/true, {});
  std::vector<Client *> Shadowed = grant(Shared, BuildsUnshared);

  Wishes Exact;
  for (Client *C : Shadowed)
    wish(Exact, *C, /*Shared=*/false, {});
  grant(Exact, BuildsUnshared);

  Wishes WithIncludes;
  std::set<Client *> HasExact(Shadowed.begin(), Shadowed.end());
  for (Client &C : Clients)
    if (C.Over)
      if (auto Includes = systemIncludes(*C.Source, C.Text); !Includes.empty())
        wish(WithIncludes, C, !HasExact.count(&C), std::move(Includes));
  grant(WithIncludes, BuildsUnshared);
}

void Preambles::wish(Wishes &All, Client &C, bool Shared,
                     std::vector<std::string> Includes) const {
  Unit Recipe;
  Recipe.Language = C.Source->Language;
  Recipe.Directory = Shared ? FolderProbe.str() : C.Source->Directory;
  Recipe.Flags = Shared ? splitFlags(*C.Source).Others : C.Source->Flags;
  if (Shared)
    Recipe.Flags.push_back(("-I" + IncludeProbe).str());
  Recipe.Path = Includes.empty() ? "/cuda-tidy/prelude" : "/cuda-tidy/includes";
  Recipe.Path += Recipe.Language == SourceLanguage::Cuda  ? ".cu"
                 : Recipe.Language == SourceLanguage::Cxx ? ".cpp"
                                                          : ".c";
  std::string Key = digest(encode(Recipe.commandLine(C.Pass), Recipe.Directory,
                                  includeEnvironment(), MaxFileSize, Includes,
                                  C.Over ? C.Over->ImageKey : ""));
  All.try_emplace(Key,
                  Wish{std::move(Recipe), C.Pass, C.Over, std::move(Includes)})
      .first->second.Clients.push_back(&C);
}

std::vector<Preambles::Client *> Preambles::grant(const Wishes &All,
                                                  bool BuildsUnshared) {
  std::vector<const Wishes::value_type *> Missing;
  for (const auto &Each : All) {
    const auto &[Key, W] = Each;
    Preamble *P = find(Key);
    if ((!P || (!P->ImageKey.empty() && !loadImage(*P))) &&
        Cache.isWritable() && (BuildsUnshared || W.Clients.size() > 1) &&
        Tried.insert(Key).second)
      Missing.push_back(&Each);
  }
  Pool.run(
      "Precompiling headers", Missing.size(),
      [&](size_t I) { return build(Missing[I]->first, Missing[I]->second); },
      [&](size_t I, Expected<std::string> Record) {
        auto P = std::make_unique<Preamble>();
        P->Key = Missing[I]->first;
        if (!Record)
          return consumeError(Record.takeError());
        if (!decode(*Record, *P))
          return;
        Built += !P->ImageKey.empty();
        Shadowing.clear();
        Known[Missing[I]->first] = std::move(P);
      });

  std::vector<Client *> Shadowed;
  for (const auto &[Key, W] : All) {
    Preamble *P = find(Key);
    if (!P)
      continue;
    P->Base = W.Base;
    P->Includes = W.Includes;
    for (Client *C : W.Clients)
      if (isShadowed(*P, *C->Source))
        Shadowed.push_back(C);
      else if (loadImage(*P))
        C->Over = P;
  }
  return Shadowed;
}

std::string Preambles::build(const std::string &Key, const Wish &W) const {
  Preamble P;
  StringRef Image = precompile({W.Recipe, W.Pass, W.Base, NoEdits, MaxFileSize},
                               W.Includes, P.Inputs);
  P.ShadowingNames = takeProbed(P.Inputs, IncludeProbe);
  P.RelativeNames = takeProbed(P.Inputs, FolderProbe);
  std::string Answers;
  for (const Input &Seen : P.Inputs)
    Answers += encode(Seen.Asked, Seen.Path, Seen.Answer);
  P.Identity = digest(Answers);
  if (!Image.empty()) {
    P.ImageKey = digest(Image);
    if (!Cache.put(P.ImageKey, Image))
      return "";
  }
  std::string Record = encode(P);
  Cache.put(Key, Record);
  return Record;
}

Preamble *Preambles::find(const std::string &Key) {
  auto [Slot, IsNew] = Known.try_emplace(Key);
  if (IsNew)
    if (std::optional<CacheStore::Entry> Record = Cache.get(Key)) {
      auto P = std::make_unique<Preamble>();
      P->Key = Key;
      if (decode(Record->Bytes, *P) && Checker.stillHold(P->Inputs))
        Slot->second = std::move(P);
    }
  return Slot->second.get();
}

bool Preambles::loadImage(Preamble &P) const {
  if (!P.Image && !P.ImageKey.empty())
    P.Image = Cache.get(P.ImageKey);
  return P.Image.has_value();
}

bool Preambles::isShadowed(const Preamble &P, const Unit &Source) {
  auto Holds = [&](const std::string &Folder,
                   const std::vector<std::string> &Names) {
    auto [Answer, IsNew] = Shadowing.try_emplace({&Names, Folder});
    if (IsNew)
      Answer->second = any_of(Names, [&](const std::string &Name) {
        return sys::fs::exists(Folder + "/" + Name);
      });
    return Answer->second;
  };
  return Holds(Source.Directory, P.RelativeNames) ||
         any_of(splitFlags(Source).IncludeFolders,
                [&](const std::string &Folder) {
                  return Holds(Folder, P.ShadowingNames);
                });
}

bool Preambles::areCurrent(const TextPairs &Used, const Unit &Source) {
  return all_of(Used, [&](const auto &KeyAndIdentity) {
    const Preamble *P = find(KeyAndIdentity.first);
    return P && P->Identity == KeyAndIdentity.second && !isShadowed(*P, Source);
  });
}

} // namespace cuda_tidy
