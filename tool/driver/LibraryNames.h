// Headers that are known by their names to need nothing before them, and to
// bear a second include.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy {

/// Those of C and POSIX, which cost little to parse.
bool isSmallLibrary(llvm::StringRef Name);
bool isCxxLibrary(llvm::StringRef Name);
bool hasToolkitName(llvm::StringRef Name);

inline bool isKnownLibrary(llvm::StringRef Name) {
  return isSmallLibrary(Name) || isCxxLibrary(Name) || hasToolkitName(Name);
}

/// A header's name without its quotes or brackets.
inline llvm::StringRef bare(llvm::StringRef Name) {
  return Name.drop_front().drop_back();
}

} // namespace cuda_tidy
