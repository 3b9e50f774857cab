// A libFuzzer target for the baseline parser; see docs/testing.md.
#include "tool/report/Baseline.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  using namespace cuda_tidy;
  llvm::Expected<Baseline> Parsed =
      Baseline::parse({Data, Size}, "/project/ci", "/project");
  if (!Parsed) {
    llvm::consumeError(Parsed.takeError());
    return 0;
  }
  std::vector<Finding> Findings(
      2, {"cuda-string-symbol", "", {"/project/a.cu", 1, 1, 0, 0, "f();"}});
  Parsed->removeKnown(Findings);
  return 0;
}
