// Gets the results of single passes over units, from the cache or from workers.
#pragma once

#include "tool/driver/Preambles.h"
#include "tool/driver/ResultStore.h"
#include "tool/driver/Workspace.h"

namespace cuda_tidy {

/// When no more units are out of date, they are probably being edited.
constexpr size_t FewUnits = 4;

/// What lasts for the whole run.
struct Machinery {
  explicit Machinery(const Options &CommandLine);

  const Options &CommandLine;
  CacheStore Cache;
  Workers Pool;
  PreambleStore Headers;
  ResultStore Results;
  unsigned Parsed = 0, ParsedOverPreamble = 0;
};

/// Summaries by key.
using Summaries = std::map<std::string, std::string>;

/// One pass over one unit.
struct UnitPass {
  const Target *Linted;
  CompilePass Side;
  /// The user asked for the unit; else it only lends its summaries.
  bool IsTarget;

  /// Null while there is none that holds.
  ResultPtr Result;
  /// One that no longer holds, which shows what the next may be like.
  ResultPtr Earlier;

  ResultStore::Task Task;
  llvm::StringRef Text;
  bool HasChanged = false;
  /// Set once the preambles are ready.
  std::optional<Preambles::Choice> Headers;
  bool AwaitsHeaders = false;
  /// What is to be done then.
  std::function<void()> Start;

  const UnitResult *latest() const {
    return Result ? Result.get() : Earlier.get();
  }
};

/// For one state of the workspace.
class Parses {
public:
  enum class Depth { Includes, Checks };

  Parses(Machinery &Shared, Workspace &Files, Depth How)
      : Shared(Shared), Files(Files), How(How), Edits(Files.edits()),
        Headers(Shared.Headers, Edits, Shared.CommandLine.MaxFileSize) {}

  /// It has the latest result that holds, whatever that imported.
  UnitPass &open(const Target &Linted, CompilePass Side, bool IsTarget);

  /// Starts on the preambles for passes that are sure to be made.
  void prepare(llvm::ArrayRef<UnitPass *> Coming);

  /// Looks for a result of P that Suits.
  ResultPtr find(const UnitPass &P,
                 llvm::function_ref<bool(const UnitResult &)> Suits);

  /// Queues a parse. Known is called in the worker, Then with the result set.
  void parse(UnitPass &P, std::function<Summaries()> Known,
             std::function<void()> Then);

  /// Does all that is queued.
  void run();

  /// Gives a result to each that has none, with no summaries.
  void complete(llvm::ArrayRef<UnitPass *> Wanted);

  /// Notes for later runs which results were the last.
  void close();

private:
  UnitResult work(const UnitPass &P, const Summaries &Known) const;

  Machinery &Shared;
  Workspace &Files;
  Depth How;
  EditedFiles Edits;
  InputChecker Checker{Edits};
  Preambles Headers;
  std::deque<UnitPass> All;
  size_t Foreseen = 0;
};

} // namespace cuda_tidy
