// The rules of .gitignore files, as gitignore(5) gives them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuda_tidy {

class GitIgnore {
public:
  /// Adds the rules of Directory's .gitignore, which outrank those so far.
  void read(llvm::StringRef Directory);

  /// Adds one line of such a file.
  void add(llvm::StringRef Line, llvm::StringRef Directory);

  /// Path lies below the folder of every rule.
  bool ignores(llvm::StringRef Path, bool IsDirectory) const;

private:
  struct Rule {
    /// The length of the path of the folder that the rule belongs to.
    size_t BaseLength;
    /// One glob for each component of a path; `**` stands for any number.
    std::vector<std::string> Globs;
    bool Negated, OnlyDirectories;
  };
  std::vector<Rule> Rules;
};

} // namespace cuda_tidy
