// Turns evidence into a verdict on a program, and on each of its fixes.
#pragma once

#include "tool/validate/Evidence.h"
#include "tool/validate/Program.h"

namespace cuda_tidy::validate {

class Lab;

enum class Verdict {
  Confirmed,
  Preserved,
  Refuted,
  StillFailing,
  Reproduced,
  Inconclusive,
  NotRun
};

llvm::StringRef nameOf(Verdict);

inline bool passes(Verdict V) {
  return V == Verdict::Confirmed || V == Verdict::Preserved;
}

struct Ruling {
  Verdict Result = Verdict::NotRun;
  std::string Reason;
};

struct FixRuling : Ruling {
  /// Shared by fixes that were judged together; 0 for one judged alone.
  unsigned Group = 0;
};

struct Judgement : Ruling {
  const Program *Subject = nullptr;
  std::optional<Evidence> Before, After;
  /// In the order of Program::Fixes.
  std::vector<FixRuling> Fixes;
  /// What the verdict could not take into account.
  std::vector<std::string> Caveats;

  bool passesInFull() const;
};

Judgement judge(const Program &, Lab &);

} // namespace cuda_tidy::validate
