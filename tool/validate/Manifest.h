// The JSON formats that the harness reads: a bundle's manifest, and the
// linter's log of fixes.
#pragma once

#include "tool/validate/Program.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuda_tidy::validate {

/// A name or an argument of the program that JSON cannot hold, if it has one.
std::optional<std::string> findNonUtf8(const Program &P);

std::string printManifest(llvm::ArrayRef<Program> Programs);

/// The files come back named but empty. No path in the result leaves its tree,
/// and every number of a fix is in range.
llvm::Expected<std::vector<Program>> parseManifest(llvm::StringRef Text);

struct FixLog {
  std::vector<Fix> Applied;
  std::vector<Finding> Remaining;
  /// After --diff: the bytes of each fixed file in hexadecimal, by real path.
  std::map<std::string, std::string> FixedFiles;
};

llvm::Expected<FixLog> parseFixLog(llvm::StringRef Text);

} // namespace cuda_tidy::validate
