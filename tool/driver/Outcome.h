// What is known about each unit once all its parses are in, and about the run.
#pragma once

#include "tool/compile/Unit.h"
#include "tool/driver/Configuration.h"
#include "tool/driver/UnitResult.h"
#include <set>

namespace cuda_tidy {

/// A unit to lint.
struct Target {
  Unit Source;
  /// The real path of the main file.
  std::string File;
  const Settings *Config;
  /// The real paths of the project's files that its text includes, on any
  /// branch of `#if`.
  std::vector<std::string> MayInclude;
  /// It is linted only for the sake of named files that it includes.
  bool IsIncluder = false;
  /// Its text, or that of those files, names `__CUDA_ARCH__`.
  bool TestsArchitecture = false;
};

struct Outcome {
  const Target *Linted;
  /// The host's pass, the device's, or both in that order.
  std::vector<std::shared_ptr<const UnitResult>> Passes;

  /// Why a pass could not be made, or empty. No pass follows one that failed.
  llvm::StringRef failure() const { return Passes.back()->Failure; }
  /// Those of both passes, each once. Device code need compile only for the
  /// device.
  std::vector<Problem> problems() const;
  /// The main file and the user's headers.
  std::set<std::string> files() const;
};

/// The findings of a run, sorted, each once however many units saw it.
std::vector<Finding> mergeFindings(
    llvm::ArrayRef<Outcome> Outcomes,
    llvm::function_ref<bool(const Target &, const std::string &File)> IsWanted);

} // namespace cuda_tidy
