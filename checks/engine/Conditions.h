// What a path has learnt from the branches that it took.
#pragma once

#include "checks/engine/SharedMap.h"
#include "checks/ir/Term.h"

namespace cuda_tidy {

/// One undecided branch that a path took. Each links to the one before.
struct Turn {
  const Turn *Before = nullptr;
  /// Null where paths through several of the branch's edges have met.
  const Term *Condition = nullptr;
  bool Taken = false;
  /// Shared by the turns that leave one branch.
  unsigned Fork = 0;
  /// It tests a flag or a mode, which a caller may have chosen to suit the
  /// memory that it passes.
  bool IsSwitch = false;
  unsigned FrameDepth = 0;
  unsigned Length = 0;
  /// The latest turn for which IsSwitch holds; it may be this one.
  const Turn *LastSwitch = nullptr;
};

/// The last turn that two paths share.
const Turn *commonTurn(const Turn *A, const Turn *B);

/// Whether a test of this condition is a switch, in the sense of Turn.
bool isSwitch(const Term &Condition);

class Assumptions {
public:
  std::optional<bool> truth(const Term &Condition) const;
  /// The number's value, if it is a constant or a branch has fixed it.
  std::optional<int64_t> valueOf(const Term &Number) const;
  /// A term that the number is below, or null.
  const Term *bound(const Term &Number) const { return of(Number).Below; }

  void assume(const Term &Condition, bool Holds);
  /// Keeps what both know.
  void join(const Assumptions &Other);

private:
  struct Knowledge {
    const Term *About = nullptr;
    std::optional<int64_t> Equals;
    bool IsNonZero = false;
    const Term *Below = nullptr;

    bool operator==(const Knowledge &Other) const {
      return std::tie(About, Equals, IsNonZero, Below) ==
             std::tie(Other.About, Other.Equals, Other.IsNonZero, Other.Below);
    }
  };
  Knowledge of(const Term &Number) const;
  std::optional<int64_t> compare(const Term &Comparison) const;

  SharedMap<Knowledge> Known;
};

} // namespace cuda_tidy
