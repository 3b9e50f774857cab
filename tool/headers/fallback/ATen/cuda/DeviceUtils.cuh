// PyTorch's spellings of the warp intrinsics.
#pragma once

#include <cuda_tidy/torch/scalars.h>

__device__ unsigned ACTIVE_MASK();
__device__ unsigned WARP_BALLOT(int Predicate, unsigned Mask = ~0U);
__device__ void WARP_SYNC(unsigned Mask = ~0U);
#define __CUDA_TIDY_SHUFFLE(Name)                                              \
  template <class T>                                                           \
  __device__ T Name(T, int Lane, int Width = 32, unsigned Mask = ~0U);
__CUDA_TIDY_SHUFFLE(WARP_SHFL)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_DOWN)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_UP)
__CUDA_TIDY_SHUFFLE(WARP_SHFL_XOR)
#undef __CUDA_TIDY_SHUFFLE
