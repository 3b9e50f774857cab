#include "tool/driver/Opening.h"
#include "tool/compile/HeaderTemplates.h"
#include "tool/compile/Paths.h"
#include "tool/compile/SystemHeaders.h"
#include "tool/driver/LibraryNames.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr unsigned MaxDepth = 64;

StringRef bare(StringRef Name) { return Name.drop_front().drop_back(); }

/// What a header of a library costs, with all that it includes.
uint64_t libraryBytes(StringRef Name) {
  constexpr uint64_t Usual = 400'000;
  Name = bare(Name);
  if (Name.starts_with("thrust/") || Name.starts_with("cub/"))
    return 10 * Usual;
  return Name.starts_with("cooperative_groups") || Name.starts_with("cuda/")
             ? 4 * Usual
             : Usual;
}

} // namespace

const std::string &HeaderFiles::find(const Twine &Path) {
  auto [Known, IsNew] = RealPaths.try_emplace(Path.str());
  if (IsNew && sys::fs::is_regular_file(Known->first()))
    Known->second = realPath(Known->first());
  return Known->second;
}

const FileDirectives &HeaderFiles::directives(StringRef RealPath) {
  auto [Known, IsNew] = Directives.try_emplace(RealPath);
  if (!IsNew)
    return Known->second;
  uint64_t Size = 0;
  if (auto Edit = Edits.find(identityOf(RealPath)); Edit != Edits.end())
    Known->second = directivesOf(Edit->second.str());
  else if (!sys::fs::file_size(RealPath, Size) && Size <= MaxFileSize)
    if (auto Text = readSnapshot(RealPath))
      Known->second = directivesOf((*Text)->getBuffer());
  return Known->second;
}

std::optional<std::string> HeaderFiles::locate(const Unit &Source,
                                               StringRef Name) {
  auto [Known, IsNew] = Folders.try_emplace(Source.Flags);
  if (IsNew)
    Known->second = headerFolders(Source);
  if (!Known->second || sys::path::is_absolute(Name))
    return std::nullopt;
  auto Files = withHeaderTemplates(vfs::getRealFileSystem());
  for (StringRef Folder : *Known->second)
    if (std::string Path = joinPath(Folder, Name); Files->exists(Path))
      return Path;
  return "";
}

/// Lays a file and the project's headers out as steps.
class Opening::Reader {
public:
  Reader(const Unit &Source, HeaderFiles &Disk,
         function_ref<bool(StringRef)> IsInFlux, std::vector<Step> &Steps)
      : Source(Source), Disk(Disk), IsInFlux(IsInFlux), Steps(Steps),
        IsCxx(Source.Language != SourceLanguage::C) {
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
        Defined.erase(Line.Name);
      if (!IsConditional && !Line.Needs.empty()) {
        copy_if(Line.Needs, std::back_inserter(Next.Needs),
                [&](StringRef Macro) { return !Defined.contains(Macro); });
        Next.IsConditional = !Next.Needs.empty();
      }
      if (Line.Is == Directive::Include)
        include(std::move(Next), Path, Depth);
      else
        Steps.push_back(std::move(Next));
    }
  }

private:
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
    }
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
    if (Depth == MaxDepth)
      return Steps.push_back({Kind::Directive, Directive::Obscure});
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
  bool IsCxx;
  std::vector<StringRef> QuoteFolders, Folders, SystemFolders, LastFolders;
  std::vector<StringRef> OwnPrefixes;
  /// For each header that was read, whether only under a condition.
  StringMap<bool> WasConditional;
  StringMap<bool> HoldsOnlyLibraries;
  /// The macros of the flags that nothing has set since.
  StringSet<> Defined;
  /// How many headers so far keep their includers from being precompiled.
  unsigned Obstacles = 0;
};

Opening::Opening(const Unit &Source, StringRef Text, HeaderFiles &Disk,
                 function_ref<bool(StringRef)> IsInFlux) {
  FileDirectives Main = directivesOf(Text.str());
  Reader(Source, Disk, IsInFlux, Steps)
      .read(Source.Path,
            ArrayRef(Main.InOrder).take_until([](const Directive &Line) {
              return Line.Is == Directive::Code;
            }),
            /*IsConditional=*/false);
}

/// Whether the unit reads the header, if the chain leaves its macros defined.
bool Opening::isSure(size_t Index, const Preamble *Over) const {
  const Step &Header = Steps[Index];
  auto IsDefined = [&](StringRef Macro) {
    for (size_t At = 0; At < Index; ++At)
      if (const Step &Each = Steps[At]; isCovered(Each, Over))
        At = std::max(At + 1, Each.End) - 1;
      else if (Each.Does == Directive::Sets && Each.Name == Macro)
        return false;
    // A later preamble of the chain that names it may have removed it.
    for (const Preamble *Each = Over; Each; Each = Each->Base)
      if (Each->Mentioned.mayHold(Macro))
        return Each->Defined.mayHold(Macro);
    return false;
  };
  return !Header.IsConditional ||
         (Header.Is == Kind::Library && !Header.Needs.empty() &&
          all_of(Header.Needs, IsDefined));
}

bool Opening::isCovered(const Step &Header, const Preamble *Over) const {
  if (Header.Does != Directive::Include)
    return false;
  for (; Over; Over = Over->Base)
    if (Header.Is == Kind::Own
            ? Header.MayPrecompile &&
                  is_contained(make_first_range(Over->Files), Header.RealPath)
            : Over->Included.mayHold(bare(Header.Name)))
      return true;
  return false;
}

uint64_t Opening::weightOf(size_t Index, const Preamble *Over) const {
  uint64_t Weight = 0;
  StringSet<> Counted;
  for (size_t End = std::max(Index + 1, Steps[Index].End); Index < End; ++Index)
    if (const Step &Each = Steps[Index]; isCovered(Each, Over))
      Index = std::max(Index + 1, Each.End) - 1;
    else if (Each.Is == Kind::Own)
      Weight += Each.Bytes;
    // A foreign header under a condition is mostly for another platform.
    else if ((Each.Is == Kind::Library ||
              (Each.Is == Kind::Foreign && !Each.IsConditional)) &&
             Counted.insert(Each.Name).second)
      Weight += libraryBytes(Each.Name);
  return Weight;
}

/// Any other header must have all that comes before it in the preamble too. A
/// header that opens with another leads on to that one.
void Opening::addOffersInOrder(const Preamble *Over,
                               std::vector<Offer> &All) const {
  std::function<void(size_t, size_t, Offer)> Extend =
      [&](size_t Index, size_t End, Offer SoFar) {
        for (; Index < End; Index = std::max(Index + 1, Steps[Index].End)) {
          const Step &Each = Steps[Index];
          // <assert.h> reads NDEBUG even where the chain has it already.
          if (Each.Does == Directive::Tests || isCovered(Each, Over) ||
              (Each.Does == Directive::Sets && Each.Name != "NDEBUG"))
            continue;
          if (Each.Is == Kind::Directive || Each.IsConditional)
            return;
          if (Each.Is == Kind::Own) {
            Extend(Index + 1, Each.End, SoFar);
            if (!Each.MayPrecompile)
              return;
          }
          SoFar.Headers.push_back(Each.Name);
          SoFar.HasOwnCode |= Each.Is == Kind::Own;
          SoFar.Weight += weightOf(Index, Over);
          if (Each.Is == Kind::Own || Each.Is == Kind::Foreign)
            All.push_back(SoFar);
        }
      };
  Extend(0, Steps.size(), {{}, 0, /*IsLibrary=*/false});
}

std::vector<Opening::Offer> Opening::offers(const Preamble *Over) const {
  std::vector<Offer> All;
  addOffersInOrder(Over, All);
  StringSet<> Offered;
  for (size_t Index = 0; Index < Steps.size(); ++Index) {
    const Step &Each = Steps[Index];
    if (isCovered(Each, Over))
      Index = std::max(Index + 1, Each.End) - 1;
    // What those do to the macros is not known.
    else if (Each.Does == Directive::Obscure ||
             (Each.Is == Kind::Foreign && !Each.IsConditional))
      break;
    else if (Each.Is == Kind::Library && isSure(Index, Over) &&
             Offered.insert(Each.Name).second)
      All.push_back({{Each.Name}, libraryBytes(Each.Name), /*IsLibrary=*/true});
  }
  return All;
}

Opening::Fit Opening::fitOf(const Preamble &Next) const {
  StringSet<> Left(from_range, Next.Headers);
  Fit Result = Fit::Exact;
  for (size_t Index = 0; Index < Steps.size() && !Left.empty(); ++Index) {
    const Step &Each = Steps[Index];
    if ((Each.Does == Directive::Include && isSure(Index, Next.Base) &&
         Left.erase(Each.Name)) ||
        isCovered(Each, Next.Base))
      Index = std::max(Index + 1, Each.End) - 1;
    else if (Each.Does == Directive::Sets ? Next.Mentioned.mayHold(Each.Name)
             : Each.Does == Directive::Tests
                 ? Next.Defined.mayHold(Each.Name)
                 // Headers that include each other would change places.
                 : Each.Is == Kind::Own &&
                       is_contained(make_first_range(Next.Files),
                                    Each.RealPath))
      return Fit::No;
    else if (Each.Does == Directive::Code || Each.Is == Kind::Foreign)
      Result = Fit::AheadOfCode;
  }
  return Result;
}

} // namespace cuda_tidy
