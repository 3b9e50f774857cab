// Atomic operations on every type that a tensor can hold.
#pragma once

#include "scalars.h"

#define __CUDA_TIDY_ATOMICS(Name, T)                                           \
  __device__ T gpuAtomicAdd(T *, T);                                           \
  __device__ T gpuAtomicMax(T *, T);                                           \
  __device__ T gpuAtomicMin(T *, T);                                           \
  __device__ T gpuAtomicMul(T *, T);                                           \
  __device__ void gpuAtomicAddNoReturn(T *, T);
__CUDA_TIDY_SCALAR_TYPES(__CUDA_TIDY_ATOMICS)
#undef __CUDA_TIDY_ATOMICS

// For the types that CUDA leaves out.
__device__ c10::Half atomicAdd(c10::Half *, c10::Half);
__device__ c10::BFloat16 atomicAdd(c10::BFloat16 *, c10::BFloat16);
__device__ void atomicAdd(bool *, bool);
__device__ void atomicAdd(uint8_t *, uint8_t);
__device__ void atomicAdd(int8_t *, int8_t);
__device__ void atomicAdd(int16_t *, int16_t);
__device__ void atomicAdd(int64_t *, int64_t);
