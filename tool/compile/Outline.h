// Which functions a unit may define or call, going by its text. The answers
// err towards yes: they only choose the units that are worth parsing.
#pragma once

#include "tool/compile/SharedFunction.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>
#include <string>
#include <vector>

namespace cuda_tidy {

/// The words of one file, outside comments and strings.
struct FileOutline {
  struct Part {
    /// How often each occurs.
    llvm::StringMap<unsigned> Words;
    /// Those that stand where the name of a function definition would.
    llvm::StringSet<> Heads;
    bool Pastes = false;
  };
  /// The code outside any `#if` but the include guard, and the rest.
  Part Always, Conditional;
  /// The most likely name of each function that it defines for other files.
  llvm::StringSet<> Functions;
  /// The replacements of each macro.
  llvm::StringMap<Part> Macros;
  /// Without their folders.
  llvm::StringSet<> IncludedNames;
  bool IncludesByMacro = false;
};

/// Text must be followed by a NUL.
FileOutline outlineOf(llvm::StringRef Text);

/// By real path.
using FileOutlines = llvm::StringMap<FileOutline>;

/// Empty for a file that cannot be read.
const FileOutline &loadOutline(llvm::StringRef Path, FileOutlines &Known);

class UnitOutline {
public:
  /// Files are the real paths of the source and of all that it may include.
  UnitOutline(llvm::ArrayRef<std::string> Files,
              llvm::ArrayRef<std::string> Flags, FileOutlines &Known);
  UnitOutline(const UnitOutline &) = delete;

  /// The files in Lacking are known to hold no definition outside an `#if`.
  bool mayDefine(const SharedFunction &F, const std::set<std::string> &Lacking);
  bool mayCall(const SharedFunction &F);

private:
  /// What the macros of this unit can make of some words.
  struct Expansion {
    llvm::StringSet<> Words;
    bool HasHeads = false, Pastes = false;
  };
  struct Stretch {
    const std::string *File;
    bool IsConditional;
    const FileOutline::Part *Code;
    /// Of all words if a macro there defines functions, and else of the heads.
    Expansion Made;
    bool DefinesByMacro;
  };

  bool mayInclude(llvm::StringRef Header);
  Expansion expand(std::vector<llvm::StringRef> Words) const;
  void findStretches();

  std::vector<std::pair<std::string, const FileOutline *>> Files;
  FileOutline CommandLine;
  llvm::StringMap<bool> Included;
  llvm::StringMap<std::vector<const FileOutline::Part *>> Macros;
  std::vector<Stretch> Stretches;
};

} // namespace cuda_tidy
