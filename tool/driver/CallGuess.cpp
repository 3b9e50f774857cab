#include "tool/driver/CallGuess.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

/// A name with more definitions belongs to each of several programs or classes.
constexpr size_t MaxDefinitions = 3;

static bool isNamedAfter(StringRef Header, const Target &T) {
  return sys::path::stem(Header) == sys::path::stem(T.File);
}

CallGuess::CallGuess(FileOutlines &Outlines, ArrayRef<const Target *> Definers)
    : Outlines(Outlines), Definers(Definers) {
  for (auto [Place, T] : enumerate(Definers)) {
    for (StringRef Header : T->MayInclude)
      if (isNamedAfter(Header, *T))
        Owners[Header].push_back(Place);
    for (const auto &[Name, Classes] : Outlines.outline(T->File).Functions)
      for (StringRef Class : Classes.keys()) {
        ByName[Name].push_back({Place, Class, Name});
        if (!Class.empty())
          ByClass[Class].push_back({Place, Class, Name});
      }
  }
}

const CallGuess::Uses &CallGuess::usesIn(StringRef Path) {
  auto [Known, IsNew] = UsesByFile.try_emplace(Path);
  if (IsNew)
    for (const auto &[Word, Count] : Outlines.words(Path).Counts)
      if (ByName.contains(Word) || ByClass.contains(Word))
        Known->second.emplace_back(Word, Count);
  return Known->second;
}

StringMap<CallGuess::Mentions> CallGuess::mentionsBy(const Target &Caller) {
  StringMap<Mentions> Seen;
  for (StringRef Header : Caller.MayInclude) {
    bool IsNear = isNamedAfter(Header, Caller);
    for (auto [Name, Count] : usesIn(Header)) {
      Mentions &Its = Seen[Name];
      Its.IsUsed |= Count.IsInBody;
      Its.IsNear |= IsNear;
      Its.Headers.push_back(Header);
    }
  }
  const FileOutline &Own = Outlines.outline(Caller.File);
  for (auto [Name, Count] : usesIn(Caller.File)) {
    Mentions &Its = Seen[Name];
    Its.IsNear = true;
    // A test often gives its reference the name of what it tests.
    bool HasOwn = Own.Functions.contains(Name) ||
                  (Own.Always.Heads.contains(Name) && Its.Headers.empty());
    Its.IsUsed = !HasOwn || (Count.Anywhere > 1 && !Its.Headers.empty());
  }
  return Seen;
}

std::optional<CallGuess::Call>
CallGuess::guess(const Definition &Defined, const StringMap<Mentions> &Seen) {
  auto IsShared = [&](StringRef Header) {
    return is_contained(Definers[Defined.Definer]->MayInclude, Header);
  };
  StringRef Name = Defined.Name;
  const Mentions &Function = Seen.at(Name);
  if (!Defined.Class.empty()) {
    auto Class = Seen.find(Defined.Class);
    if (Class == Seen.end() || none_of(Class->second.Headers, IsShared))
      return std::nullopt;
    // A base or a member is constructed without a word.
    bool IsCalled =
        Function.IsUsed || (Class->second.IsNear && Name == Defined.Class);
    return IsCalled ? std::optional(Call{Defined.Definer, Name, true})
                    : std::nullopt;
  }
  if (!Function.IsUsed)
    return std::nullopt;
  bool IsDeclared = any_of(Function.Headers, [&](StringRef Header) {
    return Outlines.outline(Header).Declared.contains(Name) && IsShared(Header);
  });
  // A macro may hide the declaration, unless the headers speak of a method.
  bool MayBeMeant = any_of(Function.Headers, IsShared) &&
                    all_of(ByName.at(Name), [](const Definition &Each) {
                      return Each.Class.empty();
                    });
  return IsDeclared || MayBeMeant || Function.Headers.empty()
             ? std::optional(Call{Defined.Definer, Name, IsDeclared})
             : std::nullopt;
}

std::vector<CallGuess::Call> CallGuess::callsOf(const Target &Caller) {
  StringMap<Mentions> Seen = mentionsBy(Caller);
  std::vector<Call> Calls;
  auto Consider = [&](const Definitions &All) {
    for (const Definition &Each : All)
      if (Seen.contains(Each.Name))
        if (std::optional<Call> Likely = guess(Each, Seen))
          Calls.push_back(*Likely);
  };
  for (const auto &[Word, Its] : Seen) {
    if (auto Named = ByName.find(Word);
        Named != ByName.end() && Named->second.size() <= MaxDefinitions)
      Consider(Named->second);
    if (auto Class = ByClass.find(Word);
        Class != ByClass.end() && Its.IsNear && !Its.Headers.empty())
      Consider(Class->second);
  }
  sort(Calls, [](const Call &A, const Call &B) {
    return std::tie(A.Definer, A.Name) < std::tie(B.Definer, B.Name);
  });
  return Calls;
}

std::vector<size_t> CallGuess::includedBy(const Target &Caller) const {
  std::vector<size_t> Found;
  for (StringRef Header : Caller.MayInclude)
    append_range(Found, Owners.lookup(Header));
  sort(Found);
  return Found;
}

} // namespace cuda_tidy
