// Gets the result of each unit, from the cache where it can and else from a
// worker, and carries function summaries between units.
#pragma once

#include "tool/driver/Neighbours.h"
#include "tool/driver/Preambles.h"
#include "tool/driver/Workspace.h"

namespace cuda_tidy {

class Linter {
public:
  Linter(const Options &CommandLine, Workspace &Files);

  /// Lints the workspace as it now is. There is one outcome for each target.
  /// Other units are analysed as far as the targets need their summaries.
  std::vector<Outcome> lint(llvm::ArrayRef<const Target *> Targets,
                            Neighbours &Others);

  /// Outcomes that tell only which files each target includes.
  std::vector<Outcome> scan(llvm::ArrayRef<const Target *> Targets);

  /// Bounds the cache, and says what it saved if the user asked.
  void finish();

private:
  enum class Depth { Includes, Checks };

  struct Task {
    Outcome *Into;
    CompilePass Pass;
    TextPairs Imports;
    std::string Key;
  };

  bool addDefiners(llvm::ArrayRef<Outcome> Callers, Neighbours &Others,
                   TargetSet &Active);
  std::vector<Outcome> runPasses(llvm::ArrayRef<const Target *> Targets,
                                 Depth How, llvm::ArrayRef<TextPairs> Imports);
  void run(llvm::MutableArrayRef<Task> Tasks, Depth How);
  std::shared_ptr<const UnitResult> lookUp(const Task &T,
                                           InputChecker &Checker);

  const Options &CommandLine;
  Workspace &Files;
  CacheStore Cache;
  Workers Pool;
  Preambles Headers;
  /// This run's results by key, which spares later rounds the disk.
  llvm::StringMap<std::shared_ptr<const UnitResult>> Recent;
  unsigned Reused = 0, Parsed = 0, ParsedOverPreamble = 0;
};

} // namespace cuda_tidy
