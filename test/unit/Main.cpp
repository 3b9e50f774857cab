#include "test/unit/Expect.h"

int main() {
  using namespace cuda_tidy::unit;
  for (auto *Test : Tests)
    Test();
  llvm::outs() << Tests.size() << " tests, " << Failures << " failures\n";
  return Failures != 0;
}
