// Decides which passes over which units a set of targets takes, and gets their
// results.
#pragma once

#include "tool/driver/Neighbours.h"
#include "tool/driver/Parses.h"

namespace cuda_tidy {

class Linter {
public:
  Linter(const Options &CommandLine, Workspace &Files)
      : Files(Files), Shared(CommandLine) {}

  /// Lints the workspace as it now is. There is one outcome for each target.
  /// Other units are analysed as far as the targets need their summaries.
  std::vector<Outcome> lint(llvm::ArrayRef<const Target *> Targets,
                            Neighbours &Others);

  /// Outcomes that tell only which files each target includes.
  std::vector<Outcome> scan(llvm::ArrayRef<const Target *> Targets);

  const CacheStore &cache() const { return Shared.Cache; }

  /// Bounds the cache, and says what it saved if the user asked.
  void finish();

private:
  Workspace &Files;
  Machinery Shared;
};

} // namespace cuda_tidy
