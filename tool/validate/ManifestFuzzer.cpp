// A libFuzzer target: a manifest is refused, or survives being written and
// read.

#include "tool/validate/Manifest.h"
#include <cstdlib>

using namespace cuda_tidy::validate;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  auto Programs = llvm::expectedToOptional(parseManifest({Data, Size}));
  if (!Programs)
    return 0;
  std::string Printed = printManifest(*Programs);
  auto Again = llvm::expectedToOptional(parseManifest(Printed));
  if (!Again || printManifest(*Again) != Printed)
    std::abort();
  return 0;
}
