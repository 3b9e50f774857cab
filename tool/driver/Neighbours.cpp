#include "tool/driver/Neighbours.h"
#include "tool/RealPath.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

static auto filesOf(const Target &T) {
  return concat<const std::string>(T.MayInclude, ArrayRef(T.File));
}

static std::string macrosOf(ArrayRef<const Target *> Units) {
  std::set<StringRef> Distinct;
  for (const Target *T : Units)
    for (StringRef Flag : T->Source.Flags)
      if (Flag.consume_front("-D"))
        Distinct.insert(Flag);
  std::string Text;
  for (StringRef Each : Distinct) {
    auto [Name, Value] = Each.split('=');
    Text += ("#define " + Name + " " + Value + "\n").str();
  }
  return Text;
}

const Definitions &Neighbours::definitions() {
  if (Defined)
    return *Defined;
  StringMap<const FileOutline *> All;
  for (auto [Place, T] : enumerate(all()))
    for (StringRef Path : filesOf(*T)) {
      Readers[Path].push_back(Place);
      All[Path] = &Outlines.outline(Path);
    }
  CommandLines = outlineOf(macrosOf(all()));
  return Defined.emplace(All, CommandLines);
}

bool Neighbours::mayInclude(const Target &T, StringRef Header) {
  auto [Known, IsNew] = Includes.try_emplace({&T, Header.str()});
  if (!IsNew)
    return Known->second;
  if (Header.ends_with("/"))
    return Known->second = any_of(filesOf(T), [&](StringRef Path) {
             return sys::path::parent_path(Path) == Header.drop_back();
           });
  StringRef Name = sys::path::filename(Header);
  bool IsNamed = false, HasNamesake = false;
  for (StringRef Path : filesOf(T)) {
    const FileOutline &Outline = Outlines.outline(Path);
    if (Path == Header || Outline.IncludesByMacro)
      return Known->second = true;
    IsNamed |= Outline.IncludedNames.contains(Name);
    HasNamesake |= sys::path::filename(Path) == Name;
  }
  // Headers in the folders of -isystem are not among the files.
  return Known->second = IsNamed && !HasNamesake;
}

ArrayRef<const FileWords *> Neighbours::wordsIn(const Target &T) {
  auto [Known, IsNew] = Words.try_emplace(&T);
  UnitWords &Its = Known->second;
  if (IsNew) {
    Its.OfFlags = wordsOf(macrosOf(&T));
    Its.All.push_back(&Its.OfFlags);
    for (StringRef Path : filesOf(T))
      Its.All.push_back(&Outlines.words(Path));
  }
  return Its.All;
}

bool Neighbours::mayCall(const Target &T, const SharedFunction &F) {
  if (!mayInclude(T, F.Header))
    return false;
  ArrayRef<const FileWords *> Texts = wordsIn(T);
  auto Mentions = [&](StringRef Word) {
    unsigned Count = 0;
    for (const FileWords *Text : Texts)
      Count += Text->Counts.lookup(Word).Anywhere;
    return Count;
  };
  // One mention is the declaration, if that lies in view.
  bool IsDeclaredInView = is_contained(filesOf(T), F.Header);
  return F.IsCalledUnnamed || !IsDeclaredInView || Mentions(F.Name) != 1 ||
         (any_of(Texts, std::mem_fn(&FileWords::Pastes)) &&
          canPaste(F.Name, Mentions));
}

void Neighbours::noteBrokenDefiners(const SharedFunction &F) {
  for (const PassedOver &File : Files.brokenFiles()) {
    const FileOutline &Outline = Outlines.outline(realPath(File.Path));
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
    std::set<size_t> Candidates;
    for (const Definitions::Place *At : definitions().of(F.Name))
      // The caller would have seen a definition there.
      if (At->IsConditional || !Read.count(At->File))
        Candidates.insert(Readers[At->File].begin(), Readers[At->File].end());
    for (size_t Place : Candidates)
      if (const Target *T = all()[Place];
          !Except.contains(T) && mayInclude(*T, F.Header))
        Found.insert(T);
    noteBrokenDefiners(F);
  }
  return Found;
}

bool Neighbours::lacksWords(StringRef Parts) {
  auto [Known, IsNew] = Lacks.try_emplace(Parts);
  if (!IsNew)
    return Known->second;
  auto Has = [&](StringRef Path) {
    return any_of(Outlines.words(Path).Counts.keys(), [&](StringRef Word) {
      return any_of(split(Parts, ' '), [&](StringRef Part) {
        return Word.contains_insensitive(Part);
      });
    });
  };
  StringSet<> Paths;
  for (const Target *T : all())
    Paths.insert_range(filesOf(*T));
  return Known->second = none_of(Paths.keys(), Has);
}

TargetSet Neighbours::mayCall(ArrayRef<Outcome> Definers,
                              const TargetSet &Except) {
  TargetSet Found;
  for (const Outcome &O : Definers)
    for (const SharedFunction &F : O.Passes.front()->Defined)
      for (const Target *T : all())
        if (!Except.contains(T) && !Found.contains(T) && mayCall(*T, F))
          Found.insert(T);
  return Found;
}

} // namespace cuda_tidy
