// The one place that decides whether something can happen.
#pragma once

#include "checks/ir/PathCondition.h"
#include "checks/verdict/Solver.h"

namespace cuda_tidy {

enum class Verdict : uint8_t {
  /// The path can run, and the violation happens whenever it does.
  Definite,
  /// It happens with some values that are free to choose.
  Witnessed,
  /// It never happens.
  Refuted,
  /// It hangs on a value that is not free, or the budget ran out.
  Unknown,
};

struct Question {
  PathCondition Path = nullptr;
  /// Null asks only whether the path can run.
  const Term *Violation = nullptr;
  /// The origins of the symbols whose values a witness may choose.
  Origin Free =
      Origin::Parameter | Origin::Outside | Origin::Thread | Origin::Round;
  /// Further conditions that hold, as if they were on the path.
  llvm::SmallVector<const Term *, 2> Given = {};
  /// Values for some symbols. The answer is about those alone.
  Witness Fixed = {};
  /// Without Z3, more is unknown, but the file's budget is not drawn on.
  bool UsesSolver = true;
};

struct Answer {
  Verdict Is = Verdict::Unknown;
  /// Values with which it happens. They have been evaluated.
  Witness Values = {};

  bool happens() const {
    return Is == Verdict::Definite || Is == Verdict::Witnessed;
  }
};

class Judge {
public:
  explicit Judge(Terms &Numbers) : Numbers(Numbers) {}

  Answer decide(const Question &Asked);

  /// How many questions were unknown for want of budget.
  unsigned timesExhausted() const { return Exhausted; }

private:
  using Conditions = std::vector<const Term *>;
  /// Conditions that are linked by their symbols.
  struct Cluster {
    Conditions All;
    llvm::SmallVector<const Term *, 4> Symbols;
  };
  std::vector<Cluster> clusters(const Conditions &All);
  Answer decide(const Question &Asked, const Cluster &Linked,
                const Term *Violation);
  const Solution &satisfy(const Conditions &All, bool UsesSolver);
  Solution solve(const Conditions &All, bool UsesSolver);

  Terms &Numbers;
  Solver Z3;
  std::map<std::pair<Conditions, bool>, Solution> Solved;
  unsigned SolverCalls = 0, Exhausted = 0;
};

} // namespace cuda_tidy
