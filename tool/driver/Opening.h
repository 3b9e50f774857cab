// What a unit reads before its own code, and which of those headers could be
// read first, from a preamble, to the same effect.
#pragma once

#include "tool/driver/HeaderFiles.h"
#include "tool/driver/Preamble.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace cuda_tidy {

class Opening {
public:
  /// IsInFlux tells, by its real path, a header that is being edited.
  Opening(const Unit &Source, llvm::StringRef Text, HeaderFiles &Disk,
          llvm::function_ref<bool(llvm::StringRef)> IsInFlux);

  /// Headers that could be precompiled over a chain.
  struct Offer {
    std::vector<std::string> Headers;
    /// About how much parsing that saves, in bytes of ordinary code.
    uint64_t Weight;
    /// One header of the toolkit or the C++ library. Those need nothing before
    /// them, so any of them go together, in any order.
    bool IsLibrary;
    bool HasOwnCode = false;
  };
  std::vector<Offer> offers(const Preamble *Over) const;

  enum class Fit {
    /// The headers would read a macro that comes before them, or the reverse.
    No,
    Exact,
    /// They go ahead of code, which then sees their declarations too early.
    AheadOfCode
  };
  /// For a preamble that is made of this unit's offers over its base.
  Fit fitOf(const Preamble &Next) const;

  /// The macros that no library was taken to define. Only a parse can tell.
  const std::set<std::string> &presumed() const { return Presumed; }

private:
  enum class Kind { Library, SmallLibrary, Own, Foreign, Directive };

  /// A directive, of the main file or of a header of the project's own.
  struct Step {
    Kind Is;
    Directive::Kind Does;
    /// For a header, the way to name it from any file.
    std::string Name;
    bool IsConditional;
    /// If it is read whenever some more macros are defined: the macros.
    std::vector<std::string> Needs = {};
    /// For a header that is no library: it may be named in a preamble.
    bool MayPrecompile = false;
    /// The rest is for the project's own headers.
    std::string RealPath;
    /// Its own steps follow it, up to here.
    size_t End = 0;
    uint64_t Bytes = 0;
  };
  class Reader;

  bool isSure(size_t Index, const Preamble *Over) const;
  bool isCovered(const Step &Header, const Preamble *Over) const;
  uint64_t weightOf(size_t Index, const Preamble *Over) const;
  void addOffersInOrder(const Preamble *Over, std::vector<Offer> &All) const;

  std::vector<Step> Steps;
  std::set<std::string> Presumed;
};

} // namespace cuda_tidy
