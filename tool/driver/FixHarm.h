// What is wrong with edited code that was not wrong with the original.
#pragma once

#include "tool/driver/Outcome.h"
#include "tool/driver/Workspace.h"

namespace cuda_tidy {

/// A file, a line of its original text, and a kind of error or a check: what
/// stays the same when edits move lines.
using Mark = std::tuple<std::string, unsigned, std::string>;

/// Compares outcomes of the workspace as it now is with those at the start.
class FixHarm {
public:
  FixHarm(llvm::ArrayRef<Outcome> Start, Workspace &Files);

  /// The new compile errors of the unit with this index. If the unit can no
  /// longer be analysed at all, that is an error with no place.
  std::vector<Problem> newErrors(const Outcome &Now, size_t Index) const;

  /// The new findings with their messages, be they reported or not.
  std::map<Mark, std::string> newFindings(llvm::ArrayRef<Outcome> Now) const;

  Mark markOf(const Finding &F) const;

private:
  Mark markOf(const Problem &P) const;

  struct Original {
    bool Failed;
    std::multiset<Mark> Errors;
  };

  Workspace &Files;
  std::vector<Original> Units;
  std::set<Mark> Findings;
};

} // namespace cuda_tidy
