// What a function does to its arguments, for callers that do not follow it:
// those in other files, and those for which it is too large.
#pragma once

#include "checks/ir/Api.h"
#include <string>
#include <vector>

namespace cuda_tidy {

struct Effect {
  enum Form : uint8_t {
    Reads,
    Writes,
    Releases,   ///< On every path.
    MayRelease, ///< On some path that no switch selects.
    Pins,
    Stores,  ///< A pointer to new memory, at Offset.
    Returns, ///< A pointer to new memory.
  };
  /// The Argument that stands for a returned struct.
  static constexpr int Result = -2;

  Form Is = Reads;
  /// The pointer concerned is found by starting from this argument and loading
  /// a pointer at each of these offsets in turn.
  int Argument = 0;
  std::vector<int64_t> Loads = {};
  int64_t Offset = 0;
  Agent By = Agent::Host;
  Space In = Space::Unknown;
  Family From = Family::Unknown;

  auto fields() const {
    return std::tie(Is, Argument, Loads, Offset, By, In, From);
  }
  bool operator==(const Effect &Other) const {
    return fields() == Other.fields();
  }
};

using Summary = std::vector<Effect>;

/// Empty if there are no effects, so that importing it costs no second parse.
std::string serialize(const Summary &Effects);
/// Nothing if the text is empty, or not what serialize() writes.
std::optional<Summary> parseSummary(llvm::StringRef Text);

} // namespace cuda_tidy
