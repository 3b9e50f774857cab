// What shows that a release names the wrong buffer: that one is still in use,
// and another is never released.
#pragma once

#include "checks/edit/Editor.h"
#include "checks/lifetimes/Releases.h"

namespace cuda_tidy {

/// A fix for each buffer in scope that the release suits and nothing releases.
std::vector<Fix> releaseForgotten(const Unit &Code, const Run &In,
                                  const Release &Freed, FixKind Kind,
                                  llvm::StringRef Premise);

/// Whether the program goes on to use, return or release the memory.
bool isStillNeeded(const Unit &Code, const Run &In, const Release &Freed);

/// Adds what must come before a release of the memory that will now succeed.
void prepareRelease(Editor &Edit, const Run &In, const Release &Freed,
                    const Region &Memory, llvm::StringRef Pointer);

} // namespace cuda_tidy
