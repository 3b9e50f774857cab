// What the checks and the program that runs them tell each other, beyond
// diagnostics. Stock clang-tidy installs no front end and gets the defaults.
#pragma once

#include "checks/Registry.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cuda_tidy {

struct FrontEnd {
  /// Summaries of functions that other translation units define, by key. Keys
  /// and summaries are opaque text. A key names a shared declaration. An empty
  /// summary says nothing. For a member or an interface that has no entry, the
  /// unit adds what it exports itself.
  std::map<std::string, std::string> ImportedSummaries;

  /// Keys of the functions that this unit defines, with their summaries. Two
  /// different summaries for one key mean that neither may be imported.
  std::map<std::string, std::string> ExportedSummaries;

  /// For an exported key, the wanted keys that its summary rests on.
  std::map<std::string, std::set<std::string>> Needs;

  /// A key begins with its header, and holds the name of its function. That of
  /// a data member, which any method may set, ends with this.
  static constexpr char MemberSuffix[] = ":member";

  /// Keys that the analysis looked up, whether or not it found them.
  std::set<std::string> WantedSummaries;

  /// A key that begins with this, and goes on with parts of names, is imported
  /// if no name in the whole project has one of them.
  static constexpr char AbsentWords[] = "absent:";

  /// Functions that lead to the units with a key, though no code here calls or
  /// defines them by name.
  struct Declaration {
    std::string Name;
    std::string Header;
  };
  std::vector<Declaration> AlsoCalled, AlsoDefined;

  /// An argument of the launch or the copy at this file offset.
  struct Pointer {
    std::string Function;
    std::string File;
    unsigned Offset;
    unsigned Position;
    /// Whether the kind of its memory is known.
    bool IsKnown;
  };
  std::vector<Pointer> Pointers;

  /// The kind of a fix of the finding at this file offset (of the warning, as
  /// SourceManager::getFileLoc places it). A finding's fixes are in order.
  struct OfferedFix {
    std::string File;
    unsigned Offset;
    FixKind Kind;
    bool IsAlternative;
  };
  std::vector<OfferedFix> Fixes;

  /// The numbers with which the finding at this file offset happens, by name.
  struct Witness {
    std::string File;
    unsigned Offset;
    std::string Check;
    std::vector<std::pair<std::string, std::string>> Values;
  };
  std::vector<Witness> Witnesses;

  /// Functions that were not analysed because they exceed the budget.
  struct SkippedFunction {
    std::string Name;
    std::string File;
    unsigned Line;
  };
  std::vector<SkippedFunction> Skipped;

  /// The front end of the unit being analysed on this thread, or null.
  static FrontEnd *&current() {
    static thread_local FrontEnd *Current = nullptr;
    return Current;
  }
};

} // namespace cuda_tidy
