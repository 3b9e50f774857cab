// A program before and after its fixes, with all that is needed to run it.
#pragma once

#include "tool/validate/Files.h"
#include <optional>
#include <vector>

namespace cuda_tidy::validate {

struct Fix {
  std::string Id, Check, Kind, File;
  int64_t Line = 0;
  /// The lines that it accounts for in each fixed file.
  std::map<std::string, std::vector<int64_t>> FixedLines;
};

struct Finding {
  std::string Check, File, Message;
  int64_t Line = 0;
  bool HasFix = false;
};

/// The program with only some of its fixes. The numbers index Program::Fixes.
struct Variant {
  /// The fixes that were left out on purpose.
  std::vector<int64_t> Skipped;
  /// Those, and the fixes that are not offered without them.
  std::vector<int64_t> Omitted;
  /// The files that differ from Program::After.
  Tree Changed;
};

/// What a generated driver is to show.
struct DriverTest {
  std::string Check, Message;
  /// Why it can go on failing after a repair that is right, if so.
  std::string BlindSpot;
  bool IsWithinWarp = false;
  /// The check still has a finding after the repair.
  bool IsStillReported = false;
};

struct Program {
  /// The path that the user gave.
  std::string Name;
  /// Why it cannot be judged, if so.
  std::string Problem;

  Tree Before, After;
  std::string Diff;
  /// Empty for a repair that the user supplied.
  std::vector<Fix> Fixes;
  /// What the linter still says about After.
  std::vector<Finding> Remaining;
  /// Those that skip fewer fixes come first.
  std::vector<Variant> Variants;

  /// The folder of the tree in which it is built and run.
  std::string Directory = ".";
  /// Either Source and Flags for nvcc, or the user's shell command.
  std::string Source, BuildCommand;
  std::vector<std::string> Flags;
  /// Either Arguments for what nvcc built, or the user's shell command.
  std::vector<std::string> Arguments;
  std::string RunCommand;
  std::optional<File> Input, ExpectedOutput;
  /// Set if Source is a driver.
  std::optional<DriverTest> Test;
};

} // namespace cuda_tidy::validate
