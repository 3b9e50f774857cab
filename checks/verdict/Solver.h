// Asks Z3 whether some conditions can hold together.
#pragma once

#include "checks/ir/Ranges.h"
#include "checks/verdict/Evaluator.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
struct _Z3_ast;
struct _Z3_context;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace cuda_tidy {

struct Solution {
  enum Form : uint8_t { Found, Impossible, Unknown };
  Form Is = Unknown;
  Witness Values = {};
};

/// It works on mathematical integers, where products stay tractable. Its limit
/// counts Z3's steps and not time, so that a slow machine finds the same.
class Solver {
public:
  Solver() = default;
  Solver(const Solver &) = delete;
  Solver &operator=(const Solver &) = delete;
  ~Solver();

  /// Limits holds what the conditions imply. Some operators are approximated,
  /// so the caller must evaluate what is found.
  Solution solve(llvm::ArrayRef<const Term *> Conditions, const Ranges &Limits);

private:
  using Nodes = std::vector<_Z3_ast *>;
  struct Reply {
    Solution::Form Is = Solution::Unknown;
    /// Of the variables.
    std::vector<std::optional<Wide>> Values;
  };
  Reply ask(const Nodes &Facts, const Nodes &Variables);

  /// The instances of a template, and the launches of a kernel, ask alike.
  std::map<std::pair<Nodes, Nodes>, Reply> Replies;
  /// Made on first use: most files never need it.
  _Z3_context *Context = nullptr;
};

} // namespace cuda_tidy
