// What a check is given, and how it reports. A check is one function, declared
// here from its line in Checks.def.
#pragma once

#include "checks/Registry.h"
#include "checks/ir/Events.h"
#include "checks/ir/Settings.h"
#include "checks/syntax/ParsedUnit.h"
#include "checks/verdict/Judge.h"
#include "clang/Basic/Diagnostic.h"
#include <map>

namespace cuda_tidy {
// The programs that link the checks have other types with these names.
inline namespace checks {

/// The translation unit, and all that is known about it.
struct Unit : ParsedUnit {
  const Settings &Options;
  const Facts &Log;
  /// Makes the terms that checks ask about.
  Terms &Numbers;
  Judge &Verdicts;
  /// The names that fixes have introduced, by scope, and the place each is for.
  mutable std::map<std::pair<clang::SourceLocation, std::string>,
                   clang::SourceLocation>
      NewNames = {};
  /// For runsThrough(): by the place of each function's definition.
  mutable llvm::DenseMap<clang::SourceLocation, std::vector<const Run *>>
      RunsByFunction{};
};

/// Edits that repair one finding. They are applied all together or not at all.
struct Fix {
  FixKind Kind;
  std::vector<clang::FixItHint> Edits;
  /// For a fix on a note: the note's text, if the kind's summary will not do.
  std::string Explanation = {};
  /// The code allows another reading, so it sits on a note whatever its kind.
  bool IsGuess = false;
};

struct Warning {
  struct Note {
    clang::SourceLocation Where;
    std::string Text;
  };
  /// The culprit. The warning is placed at its start.
  clang::SourceRange Range;
  /// Plain text, not a format.
  std::string Text;
  std::vector<Note> Notes = {};
  std::optional<Fix> Repair = std::nullopt;
  /// What to do by hand. It becomes a note if no fix is offered.
  std::string Advice = {};
  /// The numbers with which it happens, by name, as decimal text.
  std::vector<std::pair<std::string, std::string>> Witness = {};
  /// The allocation whose size it is about, if any.
  const clang::Stmt *Allocation = nullptr;
  /// Edits that only the user can choose, such as a reading that is less likely
  /// than Repair. They and Repair then sit on notes.
  std::vector<Fix> Alternatives = {};
};

/// Of the warnings that a check adds for one place, the first is shown. Its fix
/// is withheld if a later one's differs (as between instances of a template),
/// if it edits a damaged function, or if the front end cannot apply it whole.
using Warnings = std::vector<Warning>;

} // namespace checks

#define CHECK(Class, Name, Summary) void check##Class(const Unit &, Warnings &);
#include "checks/Checks.def"

} // namespace cuda_tidy
