// Extensions often define these names themselves, so only this header has them.
#pragma once

#include <cuda_tidy/torch/support.h>

#define CUDA_KERNEL_LOOP_TYPE(Index, Count, Type)                              \
  for (Type Index = Type(blockIdx.x) * blockDim.x + threadIdx.x;               \
       Index < (Count); Index += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(Index, Count) CUDA_KERNEL_LOOP_TYPE(Index, Count, int)

namespace at::cuda::detail {
constexpr int CUDA_NUM_THREADS = 1024;
inline int GET_BLOCKS(int64_t Count, int64_t Threads = CUDA_NUM_THREADS) {
  return static_cast<int>((Count + Threads - 1) / Threads);
}
} // namespace at::cuda::detail
