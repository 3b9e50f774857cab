// Which translation units a change touches, for --changed-since.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuda_tidy {

class Changes {
public:
  /// Asks git what differs between the work trees around `Folders` and the
  /// point where HEAD left `Revision`. Uncommitted and untracked files count,
  /// and so does a folder that lies apart from every work tree that has the
  /// revision.
  static llvm::Expected<Changes> since(llvm::StringRef Revision,
                                       llvm::ArrayRef<std::string> Folders);

  /// Whether a unit must be linted. `Included` are the absolute paths of the
  /// files that it includes, directly or not; `Missing` are the includes that
  /// were not found, as they were spelled.
  bool touches(llvm::StringRef MainFile, llvm::ArrayRef<std::string> Included,
               llvm::ArrayRef<std::string> Missing = {}) const;

private:
  void add(llvm::StringRef File);

  /// Real paths.
  llvm::StringSet<> Changed;
  /// File names, without their folders.
  llvm::StringSet<> Deleted;
  /// Folders whose .clang-tidy changed.
  std::vector<std::string> Reconfigured;
};

} // namespace cuda_tidy
