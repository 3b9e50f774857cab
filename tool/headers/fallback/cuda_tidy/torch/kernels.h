// Helpers for kernels and their launches.
#pragma once

#include "atomics.h"
#include "context.h"

namespace at::cuda {
template <class T> constexpr T ATenCeilDiv(T A, T B) { return (A + B - 1) / B; }
namespace detail {
bool canUse32BitIndexMath(const TensorBase &, int64_t Limit = INT32_MAX);

template <class T, class Index> struct TensorInfo {
  void reduceDim(int Dimension);
  int collapseDims(int Kept = -1);
  C10_HOST_DEVICE bool isContiguous() const;
  T *data;
  Index sizes[25], strides[25];
  int dims;
};
template <class T, class Index>
TensorInfo<T, Index> getTensorInfo(const TensorBase &);
template <class T, class Index, int Dimensions> struct IndexToOffset {
  static C10_HOST_DEVICE Index get(Index, const TensorInfo<T, Index> &);
};
} // namespace detail
} // namespace at::cuda

namespace at::native {
template <class T, class Index>
__device__ void fastAtomicAdd(T *Data, Index At, Index Count, T Value, bool) {
  gpuAtomicAddNoReturn(Data + At, Value);
}
} // namespace at::native
