// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

__global__ void byBlock(int *v, int n) { if (blockIdx.x < n) __syncthreads(); __syncthreads(); }
__global__ void byArgument(int *v, int n) { for (int k = 0; k < n; ++k) __syncthreads(); __syncthreads(); }
__global__ void returned(int *v, int n) { if (INDEX >= n) return; __syncthreads(); }
__global__ void afterBranch(int *v, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) if (i % 2) v[i] = 0; __syncthreads(); }
__global__ void byData(int *v) { if (v[INDEX / blockDim.x]) __syncthreads(); __syncthreads(); }
__global__ void guarded(int *v, int n) { if (INDEX < n) __syncthreads(); __syncthreads(); }
void wholeBlocks(int *v) { guarded<<<8, 64>>>(v, 256); }
__global__ void wholeBlock(int *v) { if (threadIdx.x < 64) __syncthreads(); __syncthreads(); }
void smallBlock(int *v) { wholeBlock<<<1, 64>>>(v); }
__global__ void warpOnly(int *v) { if (threadIdx.x < 32) __syncwarp(); __syncthreads(); }

__global__ void afterALoopWithBreak(float *v) {
  for (int i = 0; i < 16; ++i) {
    if (threadIdx.x + 64 * i >= 992) break;
    v[threadIdx.x + 64 * i] = 0;
  }
  __syncthreads();
}
void breaksAtDifferentRounds(float *v) { afterALoopWithBreak<<<1, 64>>>(v); }

// The spare threads end at once, and nobody needs their part.
__global__ void countsInRange(int *total, int n) {
  __shared__ int count;
  if (INDEX < n) {
    if (threadIdx.x == 0) count = 0;
    __syncthreads();
    atomicAdd(&count, 1);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(total, count);
  }
}

// They skip every round, and then keep to their own elements.
__global__ void keepsToItself(int *v, int *done, int n) {
  __shared__ int mine[64];
  for (int round = 0; round < 4; ++round)
    if (INDEX < n) {
      mine[threadIdx.x] = v[INDEX];
      __syncthreads();
      v[INDEX] = mine[threadIdx.x] + 1;
    }
  done[INDEX] = 1;
}
void raggedRounds(int *v, int *done) { keepsToItself<<<2, 64>>>(v, done, 100); }

// Their part of the tile is never read.
__global__ void readsToTheLeft(int *v, int n) {
  __shared__ int tile[64];
  if (INDEX < n) {
    tile[threadIdx.x] = v[INDEX];
    __syncthreads();
    if (threadIdx.x > 0) v[INDEX] -= tile[threadIdx.x - 1];
  }
}
void raggedTile(int *v) { readsToTheLeft<<<2, 64>>>(v, 100); }

// Their part of the tile was set before the branch.
__global__ void padded(int *v, int n) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 0;
  __syncthreads();
  if (INDEX < n) {
    tile[threadIdx.x] = v[INDEX];
    __syncthreads();
    v[INDEX] = tile[63 - threadIdx.x];
  }
}
void raggedPadding(int *v) { padded<<<2, 64>>>(v, 100); }
