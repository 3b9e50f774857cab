// The JSON formats that the harness reads: a bundle's manifest, and the
// linter's log of fixes.
#pragma once

#include "tool/validate/Program.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy::validate {

/// Hands Read the members of an object whose "version" is at most Newest.
llvm::Error
parseVersioned(llvm::StringRef Text, int64_t Newest,
               llvm::function_ref<bool(llvm::json::ObjectMapper &)> Read);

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
