#include "tool/driver/Opening.h"
#include "tool/driver/LibraryNames.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

/// What a header of a library costs, with all that it includes.
uint64_t libraryBytes(StringRef Name, const Preamble *Over) {
  constexpr uint64_t Usual = 400'000;
  Name = bare(Name);
  // Most of these is what all streams have in common.
  if (Name.ends_with("stream") || Name == "iomanip" || Name == "iterator")
    for (; Over; Over = Over->Base)
      if (Over->Included.mayHold("ostream"))
        return Name == "iostream" || Name == "iterator" ? 0 : Usual / 8;
  if (is_contained({"array", "atomic", "chrono", "limits", "list", "numeric",
                    "optional", "tuple", "type_traits", "utility", "variant"},
                   Name))
    return Usual / 8;
  if (Name.starts_with("thrust/") || Name.starts_with("cub/"))
    return 10 * Usual;
  return Name.starts_with("cooperative_groups") || Name.starts_with("cuda/")
             ? 4 * Usual
             : Usual;
}

} // namespace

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
      Weight += libraryBytes(Each.Name, Over);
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
          if (Each.Is == Kind::Own)
            Extend(Index + 1, Each.End, SoFar);
          bool IsLibrary = Each.Is != Kind::Own && Each.Is != Kind::Foreign;
          if (!IsLibrary && !Each.MayPrecompile)
            return;
          SoFar.Headers.push_back(Each.Name);
          SoFar.HasOwnCode |= Each.Is == Kind::Own;
          SoFar.Weight += weightOf(Index, Over);
          if (!IsLibrary)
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
      All.push_back(
          {{Each.Name}, libraryBytes(Each.Name, Over), /*IsLibrary=*/true});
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
