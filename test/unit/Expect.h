// Just enough of a test framework. TEST registers a function, and EXPECT counts
// and prints a condition that does not hold.
#pragma once

#include "llvm/Support/raw_ostream.h"
#include <vector>

namespace cuda_tidy::unit {

inline std::vector<void (*)()> Tests;
inline unsigned Failures = 0;

inline void expect(bool Holds, const char *Text, const char *File, int Line) {
  if (!Holds) {
    ++Failures;
    llvm::errs() << File << ':' << Line << ": expected " << Text << '\n';
  }
}

} // namespace cuda_tidy::unit

#define EXPECT(...)                                                            \
  cuda_tidy::unit::expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

#define TEST(Name)                                                             \
  static void test##Name();                                                    \
  [[maybe_unused]] static const auto Is##Name##Listed =                        \
      cuda_tidy::unit::Tests.emplace_back(test##Name);                         \
  static void test##Name()
