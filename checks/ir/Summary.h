// What a function does to its arguments, for callers that do not follow it:
// those in other files, and those for which it is too large. It holds no
// pointer into the AST or into a run.
#pragma once

#include "checks/ir/Api.h"
#include "checks/ir/Formula.h"

namespace cuda_tidy {

struct Effect {
  enum Form : uint8_t {
    Reads,
    Writes,
    Releases,   ///< Whenever Guard holds.
    MayRelease, ///< On some path on which it holds.
    Pins,
    Stores,  ///< A pointer to new memory, at Offset.
    Returns, ///< A pointer to new memory.
  };

  Form Is = Reads;
  /// The pointer concerned.
  AccessPath Of = {};
  int64_t Offset = 0;
  Agent By = Agent::Host;
  Space In = Space::Unknown;
  Family From = Family::Unknown;
  /// It happens only if this holds.
  Formula Guard = {};
  /// It also hangs on a condition that callers cannot evaluate.
  bool HasHiddenGuard = false;
  /// In bytes: of the new memory, or of an access at the pointer.
  Formula Size = {};

  auto fields() const {
    return std::tie(Is, Of, Offset, By, In, From, Guard, HasHiddenGuard, Size);
  }
  bool operator==(const Effect &Other) const {
    return fields() == Other.fields();
  }
};

struct Summary {
  std::vector<Effect> Effects;
  /// The function ends the program unless this holds.
  Formula Precondition;
};

/// Empty if the summary says nothing, so that importing it costs no work.
std::string serialize(const Summary &Described);
/// Nothing if the text is empty, or not what serialize() writes.
std::optional<Summary> parseSummary(llvm::StringRef Text);

} // namespace cuda_tidy
