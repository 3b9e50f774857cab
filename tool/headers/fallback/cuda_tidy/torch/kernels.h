// Helpers for kernels and their launches.
#pragma once

#include "atomics.h"
#include "context.h"

namespace at::cuda {
template <class T> constexpr T ATenCeilDiv(T A, T B) { return (A + B - 1) / B; }
namespace detail {
bool canUse32BitIndexMath(const TensorBase &, int64_t Limit = INT32_MAX);
} // namespace detail
} // namespace at::cuda

namespace at::native {
template <class T, class Index>
__device__ void fastAtomicAdd(T *Data, Index At, Index Count, T Value, bool) {
  gpuAtomicAddNoReturn(Data + At, Value);
}
} // namespace at::native
