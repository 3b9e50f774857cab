// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

// CHECK: warning: thread 0 of block 0 waits at this barrier, which thread 32 skips
__global__ void firstWarp(int *v) { if (threadIdx.x < 32) __syncthreads(); v[0] = 1; } // expect: cuda-divergent-barrier
void launched(int *v) { firstWarp<<<1, 64>>>(v); }
__global__ void strides(int *v, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads(); v[0] = 1; } // expect: cuda-divergent-barrier
void unevenRounds(int *v) { strides<<<1, 64>>>(v, 100); }

// No launch of these is in view.
__global__ void guarded(int *v, int n) { if (INDEX < n) { v[INDEX] = 0; __syncthreads(); } *v = 1; } // expect: cuda-divergent-barrier
__device__ void meet() { __syncthreads(); } // expect: cuda-divergent-barrier
__global__ void inHelper(int *v) { if (threadIdx.x % 2) meet(); v[0] = 1; }
