// Precompiled headers. A unit is parsed over a chain of them, and then skips
// those headers by their include guards.
#pragma once

#include "tool/cache/CacheStore.h"
#include "tool/driver/UnitResult.h"

namespace cuda_tidy {

/// A set of names, as sorted hashes. It may claim a name that it lacks.
class NameSet {
public:
  NameSet() = default;
  explicit NameSet(llvm::ArrayRef<llvm::StringRef> Names);

  bool mayHold(llvm::StringRef Name) const;

  template <class Visitor> void members(Visitor &Visit) { Visit(Hashes); }

private:
  /// Four bytes each, so that reading the set costs one copy.
  std::string Hashes;
};

struct Preamble {
  std::string Key;
  const Preamble *Base = nullptr;
  /// What it includes, with quotes or brackets. The prelude, which precedes
  /// every CUDA file, has none.
  std::vector<std::string> Headers;
  /// It was built without the `-I` folders, and so serves any project.
  bool IsShared = false;

  /// The key of the precompiled bytes. Empty if the headers have errors or lack
  /// a guard, which is worth remembering too.
  std::string ImageKey;
  /// A digest of the answers among the inputs.
  std::string Identity;
  std::vector<Input> Inputs;
  /// A shared preamble serves only while no `-I` folder holds one of these.
  std::vector<std::string> ShadowingNames;
  /// Likewise for the working folder.
  std::vector<std::string> RelativeNames;

  /// The headers that it reads at any depth, as they were named.
  NameSet Included;
  /// Every identifier in them, and the macros that they leave defined.
  NameSet Mentioned, Defined;

  /// The user's code in it: as in UnitResult, and the numbers of its outermost
  /// declarations within the image.
  TextPairs Files;
  std::vector<SharedFunction> Called;
  std::vector<unsigned> Declarations;
  /// Likewise of the instances of kernel templates that it uses.
  std::vector<unsigned> KernelInstances;
  /// See PassWatcher.
  std::vector<std::string> ArchitectureMacros, ArchitectureHelpers;
  bool DependsOnPass = false;

  std::optional<CacheStore::Entry> Image;

  /// Where the parser finds the image.
  static constexpr llvm::StringLiteral Folder = "/cuda-tidy";
  std::string imagePath() const {
    return (Folder + "/" + ImageKey + ".pch").str();
  }

  template <class Visitor> void members(Visitor &Visit) {
    Visit(Headers, IsShared, ImageKey, Identity, Inputs, ShadowingNames,
          RelativeNames, Included, Mentioned, Defined, Files, Called,
          Declarations, KernelInstances, ArchitectureMacros,
          ArchitectureHelpers, DependsOnPass);
  }
};

/// Whether the flag names cuda-tidy's folder that only hands "cuda.h" on.
inline bool isOwnQuoteFolder(llvm::StringRef Flag) {
  return Flag.ends_with("share/cuda-tidy/include/first");
}

/// Top and all that it is built on, the lowest first. Top may be null.
std::vector<const Preamble *> chainOf(const Preamble *Top);

} // namespace cuda_tidy
