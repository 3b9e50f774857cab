// A libFuzzer target for the reader of model files; see docs/testing.md.
#include "checks/models/Model.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  cuda_tidy::api::Library Described;
  llvm::consumeError(Described.add({{Data, Size}, "models.yaml"}));
  return 0;
}
