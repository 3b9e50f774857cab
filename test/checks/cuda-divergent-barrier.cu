// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

// CHECK: warning: thread 0 of block 0 waits at this barrier, which thread 32 skips
__global__ void firstWarp(int *v) { if (threadIdx.x < 32) { v[threadIdx.x] = 1; __syncthreads(); } v[64] = v[0]; } // expect: cuda-divergent-barrier
void launched(int *v) { firstWarp<<<1, 64>>>(v); }
__global__ void strides(int *v, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) __syncthreads(); __syncthreads(); } // expect: cuda-divergent-barrier
void unevenRounds(int *v) { strides<<<1, 64>>>(v, 100); }

// No launch of these is in view.
__global__ void guarded(int *v, int n) { if (INDEX < n) { v[INDEX] = 0; __syncthreads(); } v[n] = *v; } // expect: cuda-divergent-barrier
__device__ void meet() { __syncthreads(); } // expect: cuda-divergent-barrier
__global__ void inHelper(int *v) { if (threadIdx.x % 2) meet(); __syncthreads(); }

// The spare threads end, but their part of the tile is read.
__global__ void sumsItsTile(const int *v, int *sums, int n) {
  __shared__ int tile[64];
  if (INDEX < n) {
    tile[threadIdx.x] = v[INDEX];
    __syncthreads(); // expect: cuda-divergent-barrier
    for (int k = 0; k < 64; ++k) sums[INDEX] += tile[k];
  }
}
void raggedTile(const int *v, int *sums) { sumsItsTile<<<2, 64>>>(v, sums, 100); }
