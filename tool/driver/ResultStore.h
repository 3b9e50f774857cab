// The results of parses: this run's, and those in the cache. One text can have
// several, for different summaries from other files.
#pragma once

#include "tool/driver/Outcome.h"
#include "tool/driver/PreambleStore.h"

namespace cuda_tidy {

using ResultPtr = std::shared_ptr<const UnitResult>;

class ResultStore {
public:
  ResultStore(const CacheStore &Cache, PreambleStore &Headers)
      : Cache(Cache), Headers(Headers) {}

  /// What a parse is asked to do.
  struct Task {
    const Target *Linted = nullptr;
    /// Of the command, and of that with the text and the settings.
    std::string CommandKey, Key;
  };

  /// The latest result of the task that still holds and that Suits, or null.
  ResultPtr find(const Task &T, InputChecker &Checker,
                 llvm::function_ref<bool(const UnitResult &)> Suits);

  /// The result that the command last had, whatever has changed since; or null.
  ResultPtr previous(const Task &T) const;

  /// For a worker. Returns what add() takes.
  std::string save(const Task &T, const UnitResult &Result) const;
  ResultPtr add(const Task &T, llvm::Expected<std::string> Saved);

  /// Makes the result the first that later runs try.
  void prefer(const Task &T, const UnitResult &Result);

  unsigned reused() const { return Reused; }

private:
  struct Variant {
    std::string Key;
    bool IsLoaded = false, WasUsed = false;
    ResultPtr Result;
  };
  std::vector<Variant> &variantsOf(const Task &T);
  void saveList(const Task &T);
  ResultPtr load(llvm::StringRef Key) const;

  const CacheStore &Cache;
  PreambleStore &Headers;
  /// By the key of the task, the latest first.
  llvm::StringMap<std::vector<Variant>> Variants;
  unsigned Reused = 0;
};

ResultPtr failedWith(llvm::Error Cause);

} // namespace cuda_tidy
