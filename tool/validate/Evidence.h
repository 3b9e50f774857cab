// What one build and run of a program showed.
#pragma once

#include "tool/validate/ErrorProbe.h"
#include <optional>

namespace cuda_tidy::validate {

inline constexpr llvm::StringLiteral GuardPagesName = "guard pages";

struct Evidence {
  Completion Build;
  /// Absent if the build failed.
  std::optional<ProbedRun> Run;
  /// Absent with no expected output, and empty if the output was as expected.
  std::optional<std::string> Mismatch;
  /// compute-sanitizer's complaint: absent with no result, and empty if clean.
  std::optional<std::string> Complaint;
  /// Likewise for guard pages.
  std::optional<std::string> GuardFault;
  /// The checker that complains: a tool's name, or GuardPagesName.
  std::string Tool;
  /// The checkers that were tried and reached no result, and why.
  std::map<std::string, std::string> Undecided;

  /// The first thing that is wrong, in a few words; empty for a right run.
  std::string failure() const;
  bool isRight() const { return failure().empty(); }
};

/// For example "cudaFree: cudaErrorInvalidValue (ignored)".
std::string describe(const CudaError &);
llvm::StringRef nameOf(CudaError::Fate);

/// The first difference, or nothing. Line endings, a byte-order mark and the
/// last newline do not count, because editors change them in the expected file.
std::string compareOutput(llvm::StringRef Actual, llvm::StringRef Expected);

} // namespace cuda_tidy::validate
