#pragma once

#include <ATen/ATen.h>
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

using at::Tensor;
using at::cuda::getCurrentCUDAStream;

template <class T> __global__ void twice(const T *in, T *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = 2 * in[i];
}

static __global__ void clear(float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = 0;
}

static __global__ void total(const float *in, float *sum) { gpuAtomicAdd(sum, in[threadIdx.x]); }

void inspect(const Tensor &);
