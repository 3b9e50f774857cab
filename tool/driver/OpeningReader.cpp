// Lays a file and the project's headers out as steps.
#include "tool/compile/Paths.h"
#include "tool/driver/LibraryNames.h"
#include "tool/driver/Opening.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {

constexpr unsigned MaxDepth = 64;

/// Whether it is unlikely that the compiler, the toolkit or a library of the
/// language defines the macro.
static bool isLeftToProject(StringRef Macro) {
  auto StartsWithAny = [&](ArrayRef<StringRef> Prefixes) {
    return any_of(Prefixes, [&](StringRef P) { return Macro.starts_with(P); });
  };
  return StartsWithAny({"_WIN", "_MSC_", "__APPLE", "__HIP"}) ||
         !StartsWithAny({"_", "CU", "NV", "THRUST", "M_"});
}

class Opening::Reader {
public:
  Reader(const Unit &Source, HeaderFiles &Disk,
         function_ref<bool(StringRef)> IsInFlux, Opening &Into)
      : Source(Source), Disk(Disk), IsInFlux(IsInFlux), Steps(Into.Steps),
        Presumed(Into.Presumed), IsCxx(Source.Language != SourceLanguage::C) {
    for (StringRef Flag : Source.Flags)
      if (Flag.consume_front("-isystem"))
        SystemFolders.push_back(Flag);
      else if (Flag.consume_front("-I"))
        Folders.push_back(Flag);
      else if (!isOwnQuoteFolder(Flag) && Flag.consume_front("-iquote"))
        QuoteFolders.push_back(Flag);
      else if (Flag.consume_front("-idirafter"))
        LastFolders.push_back(Flag);
      else if (Flag.consume_front("--no-system-header-prefix="))
        OwnPrefixes.push_back(Flag);
      else if (Flag.consume_front("-D"))
        Defined.insert(Flag.split('=').first);
      else if (Flag.consume_front("-U"))
        Defined.erase(Flag);
    KnowsAllMacros = count(Source.Flags, "-include") ==
                     count(Source.Flags, "cuda_tidy/prelude.h");
    // Clang takes a folder that is named both ways for the system's.
    erase_if(Folders,
             [&](StringRef Each) { return is_contained(SystemFolders, Each); });
  }

  void read(StringRef Path, ArrayRef<Directive> Lines, bool IsConditional,
            unsigned Depth = 0) {
    for (const Directive &Line : Lines) {
      Step Next{Kind::Directive, Line.Is, Line.Name,
                IsConditional || Line.IsConditional};
      if (Line.Is == Directive::Sets)
        Changed.insert(Line.Name);
      KnowsAllMacros &= Line.Is != Directive::Obscure;
      if (Line.Is != Directive::Include)
        Steps.push_back(std::move(Next));
      else if (weigh(Line, IsConditional, Next))
        include(std::move(Next), Path, Depth);
    }
  }

private:
  std::optional<bool> isDefined(StringRef Macro) {
    if (Macro.empty() || Changed.contains(Macro))
      return std::nullopt;
    if (Defined.contains(Macro))
      return true;
    if (!KnowsAllMacros || !isLeftToProject(Macro))
      return std::nullopt;
    Presumed.insert(Macro.str());
    return false;
  }

  /// Settles the conditions of an include as far as it can. Returns false if
  /// one of them fails.
  bool weigh(const Directive &Line, bool IsInConditionalFile, Step &Header) {
    bool IsOpen = IsInConditionalFile;
    for (const Directive::Condition &Each : Line.Under) {
      std::optional<bool> Is = isDefined(Each.Macro);
      if (Is && *Is != Each.IsDefined)
        return false;
      if (!Is && Each.IsDefined && !Each.Macro.empty())
        Header.Needs.push_back(Each.Macro);
      else
        IsOpen |= !Is;
    }
    Header.IsConditional = IsOpen || !Header.Needs.empty();
    if (IsOpen)
      Header.Needs.clear();
    return true;
  }

  std::string search(ArrayRef<StringRef> In, StringRef Name) {
    for (StringRef Folder : In)
      if (std::string Path = (Folder + "/" + Name).str();
          !Disk.find(Path).empty())
        return Path;
    return "";
  }

  void include(Step Header, StringRef Includer, unsigned Depth) {
    std::string Name = bare(Header.Name).str(), Path;
    if (Header.Name.front() == '"') {
      Path = search(sys::path::parent_path(Includer), Name);
      if (Path.empty())
        Path = search(QuoteFolders, Name);
    }
    if (Path.empty())
      Path = search(Folders, Name);
    // The project's folder comes last where it would hide a system header.
    if (Path.empty() && any_of(OwnPrefixes, [&](StringRef Prefix) {
          return StringRef(Name).starts_with(Prefix);
        }))
      if (std::string Last = search(LastFolders, Name);
          Disk.locate(Source, Name) == Last)
        Path = Last;
    if (!Path.empty())
      return includeOwn(std::move(Header), Path, Depth);
    Header.Is = kindOf(Name);
    if (Header.Is != Kind::Foreign) {
      Header.Name = "<" + Name + ">";
    } else if (!Header.IsConditional) {
      std::optional<std::string> Found = Disk.locate(Source, Name);
      // It changes nothing, but only a parse of its includer can report it.
      if (Found == "") {
        ++Obstacles;
        return;
      }
      if (Found)
        addLeadingLibraries(*Found, Depth);
      Header.MayPrecompile = !Found || !Disk.lacksGuard(*Found);
    }
    KnowsAllMacros &= Header.Is != Kind::Foreign;
    Steps.push_back(std::move(Header));
  }

  /// For a header that is not the project's own.
  Kind kindOf(StringRef Name) {
    if (isSmallLibrary(Name))
      return Kind::SmallLibrary;
    return (IsCxx && isCxxLibrary(Name)) ||
                   (hasToolkitName(Name) &&
                    !search(SystemFolders, Name).empty())
               ? Kind::Library
               : Kind::Foreign;
  }

  /// The libraries that a foreign header reads before all else could as well
  /// stand before it, where units that lack the header can share them. Returns
  /// whether it holds nothing else.
  bool addLeadingLibraries(StringRef Path, unsigned Depth) {
    const std::string &Real = Disk.find(Path);
    if (Real.empty() || Depth == MaxDepth)
      return false;
    if (auto [Earlier, IsNew] = HoldsOnlyLibraries.try_emplace(Real); !IsNew)
      return Earlier->second;
    const FileDirectives &File = Disk.directives(Real);
    bool HasNoMore = all_of(File.afterGuard(), [&](const Directive &Line) {
      return Line.Is == Directive::Include && !Line.IsConditional &&
             addLeadingLibraries(Line.Name, Path, Depth + 1);
    });
    return HoldsOnlyLibraries[Real] = HasNoMore;
  }

  /// Likewise for what such a header includes.
  bool addLeadingLibraries(StringRef Spelled, StringRef Includer,
                           unsigned Depth) {
    StringRef Name = bare(Spelled);
    if (Spelled.front() == '"')
      if (std::string Beside = search(sys::path::parent_path(Includer), Name);
          !Beside.empty())
        return addLeadingLibraries(Beside, Depth);
    if (!search(Folders, Name).empty() || !search(QuoteFolders, Name).empty())
      return false;
    Kind Is = kindOf(Name);
    if (Is == Kind::Foreign)
      return addLeadingLibraries(Disk.locate(Source, Name).value_or(""), Depth);
    if (Is == Kind::Library)
      Steps.push_back(
          {Is, Directive::Include, ("<" + Name + ">").str(), false});
    return true;
  }

  void includeOwn(Step Header, StringRef Path, unsigned Depth) {
    std::string Real = Disk.find(Path);
    if (Depth == MaxDepth) {
      KnowsAllMacros = false;
      return Steps.push_back({Kind::Directive, Directive::Obscure});
    }
    const FileDirectives &File = Disk.directives(Real);
    bool IsConditional = Header.IsConditional;
    if (auto [Earlier, IsNew] = WasConditional.try_emplace(Real, IsConditional);
        !IsNew && (IsConditional || !std::exchange(Earlier->second, false))) {
      if (!File.IsGuarded)
        Steps.push_back({Kind::Directive, Directive::Code});
      return;
    }
    Header.Is = Kind::Own;
    Header.RealPath = Real;
    // Its own includes are sought beside it, even if it is a link.
    Header.Name = '"' +
                  joinPath(realPath(sys::path::parent_path(Path)),
                           sys::path::filename(Path)) +
                  '"';
    Header.Bytes = File.Bytes;
    size_t Index = Steps.size();
    Steps.push_back(std::move(Header));
    unsigned Before = Obstacles;
    Obstacles += IsInFlux(Real);
    read(Path, File.InOrder, IsConditional, Depth + 1);
    Steps[Index].End = Steps.size();
    Steps[Index].MayPrecompile = File.IsGuarded && Obstacles == Before;
  }

  const Unit &Source;
  HeaderFiles &Disk;
  function_ref<bool(StringRef)> IsInFlux;
  std::vector<Step> &Steps;
  std::set<std::string> &Presumed;
  bool IsCxx;
  std::vector<StringRef> QuoteFolders, Folders, SystemFolders, LastFolders;
  std::vector<StringRef> OwnPrefixes;
  /// For each header that was read, whether only under a condition.
  StringMap<bool> WasConditional;
  StringMap<bool> HoldsOnlyLibraries;
  /// The macros of the flags, and those that a directive may have set since.
  StringSet<> Defined, Changed;
  /// So far, the unit has read only libraries and what is among the steps.
  bool KnowsAllMacros;
  /// How many headers so far keep their includers from being precompiled.
  unsigned Obstacles = 0;
};

Opening::Opening(const Unit &Source, StringRef Text, HeaderFiles &Disk,
                 function_ref<bool(StringRef)> IsInFlux) {
  FileDirectives Main = directivesOf(Text.str());
  Reader(Source, Disk, IsInFlux, *this)
      .read(Source.Path,
            ArrayRef(Main.InOrder).take_until([](const Directive &Line) {
              return Line.Is == Directive::Code;
            }),
            /*IsConditional=*/false);
}

} // namespace cuda_tidy
