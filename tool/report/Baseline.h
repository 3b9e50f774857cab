// The findings that a project has accepted, so that only new ones fail a run.
#pragma once

#include "tool/report/Finding.h"
#include "llvm/Support/Error.h"
#include <map>
#include <tuple>

namespace cuda_tidy {

class Baseline {
public:
  /// For --write-baseline: replaces the file atomically. `Root` is
  /// findProjectRoot(). Errors name the file and the cause.
  static llvm::Error write(llvm::StringRef Path,
                           llvm::ArrayRef<Finding> Findings,
                           llvm::StringRef Root);

  /// For --baseline. Errors name the file and the cause.
  static llvm::Expected<Baseline> load(llvm::StringRef Path,
                                       llvm::StringRef Root);

  /// Reads the text of a baseline that is stored in `Folder`.
  static llvm::Expected<Baseline>
  parse(llvm::StringRef Text, llvm::StringRef Folder, llvm::StringRef Root);

  /// An entry that accepts more findings than there are.
  struct Unused {
    /// Absolute.
    std::string File;
    std::string Check;
    size_t Count;
  };
  struct Matches {
    size_t Known = 0;
    std::vector<Unused> LeftOver;
  };

  /// Removes the accepted findings from a run's sorted, duplicate-free
  /// findings. One that stays, but may as well be the old one of its twins,
  /// loses its fix.
  Matches removeKnown(std::vector<Finding> &Findings) const;

private:
  /// File, check and the text of the line.
  using Key = std::tuple<std::string, std::string, std::string>;
  /// By the name of the function, which is empty where none is known.
  using Allowance = std::map<std::string, size_t>;

  Key keyOf(const Finding &F) const;

  /// The folder that the files of the keys are relative to.
  std::string Base;
  std::map<Key, Allowance> Counts;
};

} // namespace cuda_tidy
