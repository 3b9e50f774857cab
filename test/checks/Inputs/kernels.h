// What the tests of the checks on kernels share.
#pragma once

#include <assert.h>
#include <stdlib.h>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

template <class T = float> T *buffer(size_t count) {
  T *p;
  cudaMalloc(&p, count * sizeof(T));
  return p;
}

inline int blocks(int n, int each = 256) { return (n + each - 1) / each; }

// Defined nowhere, so the analysis knows nothing about them.
int unseenSize();
__device__ void unseenOnDevice();
