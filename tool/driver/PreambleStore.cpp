#include "tool/driver/PreambleStore.h"
#include "tool/cache/Encoding.h"
#include "tool/driver/Parse.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr size_t MaxListed = 64;

struct SplitFlags {
  std::vector<std::string> IncludeFolders;
  std::vector<std::string> Others;
};

SplitFlags splitFlags(const Unit &Source) {
  SplitFlags Split;
  const std::vector<std::string> &Flags = Source.Flags;
  for (size_t I = 0; I < Flags.size(); ++I) {
    StringRef Flag = Flags[I];
    // The prelude relies on the one folder that is cuda-tidy's own.
    if (isOwnQuoteFolder(Flag) ||
        (!Flag.consume_front("-I") && !Flag.consume_front("-iquote"))) {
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

/// There are hundreds of names, so the folder's listing rules most of them out.
bool holdsAny(const std::string &Folder, ArrayRef<std::string> Names) {
  // A file system may ignore case.
  StringSet<> Entries{".", ".."};
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Folder, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    Entries.insert(sys::path::filename(Entry->path()).lower());
  return any_of(Names, [&](StringRef Name) {
    return (Failure || Entries.contains(Name.split('/').first.lower())) &&
           sys::fs::is_regular_file(Folder + "/" + Name);
  });
}

std::string keyOf(const PreambleStore::Footing &Place,
                  const PreambleStore::Headers &Names) {
  return digest(encode(Place.Key, Names));
}

} // namespace

std::vector<std::string> includeEnvironment() {
  std::vector<std::string> Values;
  for (StringRef Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Values.push_back(sys::Process::GetEnv(Name).value_or(""));
  return Values;
}

PreambleStore::Footing PreambleStore::footing(const Unit &Source,
                                              CompilePass Pass,
                                              const Preamble *Base,
                                              bool IsShared) const {
  Unit Command;
  Command.Language = Source.Language;
  Command.Directory = IsShared ? FolderProbe.str() : Source.Directory;
  Command.Flags = IsShared ? splitFlags(Source).Others : Source.Flags;
  if (IsShared)
    Command.Flags.push_back(("-I" + IncludeProbe).str());
  Command.Path = formatv("/cuda-tidy/preamble{0}.{1}", chainOf(Base).size(),
                         Source.Language == SourceLanguage::Cuda  ? "cu"
                         : Source.Language == SourceLanguage::Cxx ? "cpp"
                                                                  : "c");
  std::string Key = digest(encode(Command.commandLine(Pass), Command.Directory,
                                  includeEnvironment(), MaxFileSize,
                                  Base ? Base->ImageKey : ""));
  return {std::move(Command), Pass, Base, IsShared, std::move(Key)};
}

const std::vector<PreambleStore::Headers> &
PreambleStore::builtOn(const Footing &Place) {
  auto [Slot, IsNew] = Lists.try_emplace(Place.Key);
  if (IsNew)
    if (auto Entry = Cache.get(Place.Key);
        Entry && !decode(Entry->Bytes, Slot->second))
      Slot->second.clear();
  return Slot->second;
}

void PreambleStore::list(const Footing &Place, const Headers &Names) {
  // Another run may have added to it meanwhile.
  Lists.erase(Place.Key);
  std::vector<Headers> All = builtOn(Place);
  llvm::erase(All, Names);
  All.insert(All.begin(), Names);
  All.resize(std::min(All.size(), MaxListed));
  Cache.put(Place.Key, encode(All));
  Lists[Place.Key] = std::move(All);
}

Preamble *PreambleStore::record(const std::string &Key) {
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

const Preamble *PreambleStore::find(const Footing &Place,
                                    const Headers &Names) {
  Preamble *P = record(keyOf(Place, Names));
  if (!P)
    return nullptr;
  P->Base = Place.Base;
  if (!P->Image && !P->ImageKey.empty())
    P->Image = Cache.get(P->ImageKey);
  return P->Image || P->ImageKey.empty() ? P : nullptr;
}

void PreambleStore::build(const Footing &Place, const Headers &Names,
                          std::function<void(const Preamble *)> Then) {
  std::string Key = keyOf(Place, Names);
  auto [Waiting, IsFirst] = UnderWay.try_emplace(Key);
  Waiting->second.push_back(std::move(Then));
  if (!IsFirst)
    return;
  auto Work = [=] {
    Preamble P;
    P.Headers = Names;
    P.IsShared = Place.IsShared;
    StringRef Image = precompile(
        {Place.Command, Place.Pass, Place.Base, NoEdits, MaxFileSize}, P);
    P.ShadowingNames = takeProbed(P.Inputs, IncludeProbe);
    P.RelativeNames = takeProbed(P.Inputs, FolderProbe);
    std::string Answers;
    for (const Input &Seen : P.Inputs)
      Answers += encode(Seen.Asked, Seen.Path, Seen.Answer);
    P.Identity = digest(Answers);
    if (!Image.empty()) {
      P.ImageKey = digest(Image);
      if (!Cache.put(P.ImageKey, Image))
        return std::string();
    }
    std::string Record = encode(P);
    Cache.put(Key, Record);
    return Record;
  };
  auto Done = [=](Expected<std::string> Record) {
    auto P = std::make_unique<Preamble>();
    P->Key = Key;
    if (decode(expectedToOptional(std::move(Record)).value_or(""), *P)) {
      Built += !P->ImageKey.empty();
      Shadowing.clear();
      Known[Key] = std::move(P);
      list(Place, Names);
    }
    const Preamble *Made = find(Place, Names);
    auto Followers = UnderWay.extract(Key);
    for (const auto &Follow : Followers.mapped())
      Follow(Made);
  };
  Pool.add({Work, Done, /*IsGroundwork=*/true});
}

bool PreambleStore::isShadowed(const Preamble &P, const Unit &Source) {
  auto Holds = [&](const std::string &Folder,
                   const std::vector<std::string> &Names) {
    auto [Answer, IsNew] = Shadowing.try_emplace({&Names, Folder});
    if (IsNew)
      Answer->second = holdsAny(Folder, Names);
    return Answer->second;
  };
  return P.IsShared && (Holds(Source.Directory, P.RelativeNames) ||
                        any_of(splitFlags(Source).IncludeFolders,
                               [&](const std::string &Folder) {
                                 return Holds(Folder, P.ShadowingNames);
                               }));
}

bool PreambleStore::areCurrent(const TextPairs &Used, const Unit &Source) {
  return all_of(Used, [&](const auto &KeyAndIdentity) {
    const Preamble *P = record(KeyAndIdentity.first);
    return P && P->Identity == KeyAndIdentity.second && !isShadowed(*P, Source);
  });
}

} // namespace cuda_tidy
