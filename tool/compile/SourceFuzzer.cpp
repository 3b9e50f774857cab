// A libFuzzer target for what reads a source before Clang's parser does; see
// docs/testing.md.
#include "tool/compile/Directives.h"
#include "tool/compile/LaunchSpelling.h"
#include "tool/compile/Outline.h"
#include "tool/compile/SourceScan.h"
#include <algorithm>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::string Text(Data, Size);
  cuda_tidy::scanSource(Text);
  cuda_tidy::outlineOf(Text);
  cuda_tidy::wordsOf(Text);
  cuda_tidy::directivesOf(Text);

  // Fixes are placed by offset, so only brackets and blanks may move.
  auto IsMovable = [](char C) { return llvm::StringRef("<> \t").contains(C); };
  std::string Closed = cuda_tidy::closeLaunchBrackets(Text).value_or(Text);
  if (!std::equal(Text.begin(), Text.end(), Closed.begin(), Closed.end(),
                  [&](char Saved, char Parsed) {
                    return Saved == Parsed ||
                           (IsMovable(Saved) && IsMovable(Parsed));
                  }))
    llvm::reportFatalInternalError("a token moved");
  return 0;
}
