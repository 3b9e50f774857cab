// Chooses, builds and keeps the precompiled headers that units are parsed over.
#pragma once

#include "tool/driver/Parse.h"
#include "tool/driver/Workers.h"
#include <set>

namespace cuda_tidy {

class Preambles {
public:
  Preambles(const CacheStore &Cache, const Workers &Pool, uint64_t MaxFileSize)
      : Cache(Cache), Pool(Pool), MaxFileSize(MaxFileSize) {}

  /// A parse that is about to be made.
  struct Client {
    const Unit *Source;
    CompilePass Pass;
    llvm::StringRef Text;
    /// Set by provide(); null if no preamble fits or none is worth building.
    const Preamble *Over = nullptr;
  };
  void provide(llvm::MutableArrayRef<Client> Clients);

  /// Whether parsing Source would still see the headers that it saw through
  /// these preambles (key and identity).
  bool areCurrent(const TextPairs &Used, const Unit &Source);

  unsigned built() const { return Built; }

private:
  /// A preamble that some clients would like.
  struct Wish {
    Unit Recipe;
    CompilePass Pass;
    const Preamble *Base;
    std::vector<std::string> Includes;
    std::vector<Client *> Clients;
  };
  using Wishes = std::map<std::string, Wish>;

  void wish(Wishes &All, Client &C, bool Shared,
            std::vector<std::string> Includes) const;
  /// Returns the clients whose folders shadow the preamble they wished for.
  std::vector<Client *> grant(const Wishes &All, bool BuildsUnshared);
  std::string build(const std::string &Key, const Wish &W) const;
  Preamble *find(const std::string &Key);
  bool loadImage(Preamble &P) const;
  bool isShadowed(const Preamble &P, const Unit &Source);

  const CacheStore &Cache;
  const Workers &Pool;
  uint64_t MaxFileSize;
  const EditedFiles NoEdits;
  InputChecker Checker{NoEdits};
  /// Null for those that are missing or out of date.
  std::map<std::string, std::unique_ptr<Preamble>> Known;
  /// Those that this run has tried to build.
  std::set<std::string> Tried;
  std::map<std::pair<const void *, std::string>, bool> Shadowing;
  unsigned Built = 0;
};

/// The environment variables that change where Clang looks for headers.
std::vector<std::string> includeEnvironment();

} // namespace cuda_tidy
