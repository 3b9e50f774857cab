// Builds preambles, keeps them in the cache, and knows when they still hold.
#pragma once

#include "tool/compile/Unit.h"
#include "tool/driver/Preamble.h"
#include "tool/driver/Workers.h"

namespace cuda_tidy {

class PreambleStore {
public:
  PreambleStore(const CacheStore &Cache, Workers &Pool, uint64_t MaxFileSize)
      : Cache(Cache), Pool(Pool), MaxFileSize(MaxFileSize) {}

  /// All that a preamble is made from, but for its headers.
  struct Footing {
    Unit Command;
    CompilePass Pass;
    const Preamble *Base;
    bool IsShared;
    std::string Key;
  };
  Footing footing(const Unit &Source, CompilePass Pass, const Preamble *Base,
                  bool IsShared) const;

  /// The headers of the preambles that have been built there.
  using Headers = std::vector<std::string>;
  const std::vector<Headers> &builtOn(const Footing &Place);

  /// Null unless it is current. One that has an image has it loaded.
  const Preamble *find(const Footing &Place, const Headers &Names);

  /// Queues the work. Then follows it, with null if nothing came of it.
  void build(const Footing &Place, const Headers &Names,
             std::function<void(const Preamble *)> Then);
  bool canBuild() const { return Cache.isWritable(); }

  /// Whether Source has a header of its own in place of one that P read.
  bool isShadowed(const Preamble &P, const Unit &Source);

  /// Whether parsing Source would still see the headers that it saw through
  /// these preambles (key and identity).
  bool areCurrent(const TextPairs &Used, const Unit &Source);

  unsigned built() const { return Built; }

private:
  Preamble *record(const std::string &Key);
  void list(const Footing &Place, const Headers &Names);

  const CacheStore &Cache;
  Workers &Pool;
  uint64_t MaxFileSize;
  const EditedFiles NoEdits;
  InputChecker Checker{NoEdits};
  /// Null for those that are missing or out of date.
  std::map<std::string, std::unique_ptr<Preamble>> Known;
  std::map<std::string, std::vector<Headers>> Lists;
  /// What is to follow each build that has not ended.
  std::map<std::string, std::vector<std::function<void(const Preamble *)>>>
      UnderWay;
  std::map<std::pair<const void *, std::string>, bool> Shadowing;
  unsigned Built = 0;
};

/// The environment variables that change where Clang looks for headers.
std::vector<std::string> includeEnvironment();

} // namespace cuda_tidy
