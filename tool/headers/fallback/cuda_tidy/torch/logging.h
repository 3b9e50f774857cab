// The logging that PyTorch has in the manner of glog, which wins if it came
// first.
#pragma once

#include "support.h"

namespace c10 {
struct MessageLogger {
  template <class T> MessageLogger &operator<<(const T &) { return *this; }
  MessageLogger &operator<<(std::ostream &(*)(std::ostream &));
};
} // namespace c10

#ifndef LOG
#define __CUDA_TIDY_LOG_INFO ::c10::MessageLogger()
#define __CUDA_TIDY_LOG_WARNING ::c10::MessageLogger()
#define __CUDA_TIDY_LOG_ERROR ::c10::MessageLogger()
#define __CUDA_TIDY_LOG_FATAL ::c10::FatalMessage()
#define LOG(Level) __CUDA_TIDY_LOG_##Level
#define LOG_IF(Level, Condition)                                               \
  if (Condition)                                                               \
  __CUDA_TIDY_LOG_##Level
#define DLOG LOG
#define VLOG(Verbosity) LOG(INFO)
#endif
#ifndef CHECK
#define CHECK(Condition) __CUDA_TIDY_REQUIRE(Condition)
#endif
