// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

// CHECK: warning: thread 255 reads element 0 of 's', which thread 0 writes with no barrier in between
__global__ void mirror(int *v) { __shared__ int s[256]; s[threadIdx.x] = v[0]; v[threadIdx.x] = s[255 - threadIdx.x]; } // expect: cuda-missing-barrier
void launched(int *v) { mirror<<<1, 256>>>(v); }

// No launch of these is in view.
__global__ void broadcast(int *v) { __shared__ int first; if (threadIdx.x == 0) first = v[0]; v[threadIdx.x] = first; } // expect: cuda-missing-barrier
__global__ void transpose(int *v) { __shared__ int s[16][16]; s[threadIdx.y][threadIdx.x] = v[0]; v[1] = s[threadIdx.x][threadIdx.y]; } // expect: cuda-missing-barrier
__global__ void counter(int *v) { __shared__ int count; if (threadIdx.x == 0) count = 0; atomicAdd(&count, 1); } // expect: cuda-missing-barrier
__global__ void nextTile(int *v, int n) {
  __shared__ int s[64];
  for (int k = 0; k < n; ++k) {
    s[threadIdx.x] = v[k * 64 + threadIdx.x]; // expect: cuda-missing-barrier
    __syncthreads();
    for (int j = 0; j < 64; ++j) v[threadIdx.x] += s[j];
  }
}
__device__ int neighbour(const int *s) { return s[(threadIdx.x + 1) % blockDim.x]; } // expect: cuda-missing-barrier
__global__ void inHelper(int *v) { extern __shared__ int ring[]; ring[threadIdx.x] = v[0]; v[1] = neighbour(ring); }

template <int Size> __global__ void fold(int *v) {
  __shared__ int s[Size];
  s[threadIdx.x] = v[threadIdx.x];
  if (threadIdx.x < Size / 2)
    v[threadIdx.x] = s[threadIdx.x + Size / 2]; // expect: cuda-missing-barrier
}
void pickedBySize(int *v, unsigned threads) {
  switch (threads) {
  case 512: fold<512><<<1, threads>>>(v); break;
  }
}

// The case says how large the block is, whatever computed that.
template <int Block> __global__ void halves(float *v) {
  __shared__ float s[Block];
  s[threadIdx.x] = v[threadIdx.x];
  if (threadIdx.x < Block / 2) v[threadIdx.x] = s[threadIdx.x + Block / 2]; // expect: cuda-missing-barrier
}
void bySize(float *v, double n) {
  unsigned threads = max(min(1 << int(log(n)), 512), 1);
  switch (threads) {
  case 512: halves<512><<<1, threads>>>(v);
  }
}

// The barrier at the top of each round does not follow the last.
__global__ void largest(float *v) {
  __shared__ float s[128];
  s[threadIdx.x] = v[threadIdx.x];
  for (int step = 64; step > 0; step /= 2) {
    __syncthreads();
    if (threadIdx.x < step) s[threadIdx.x] = fmaxf(s[threadIdx.x], s[threadIdx.x + step]);
  }
  v[threadIdx.x] -= s[0]; // expect: cuda-missing-barrier
}
void subtractLargest(float *v) { largest<<<1, 128>>>(v); }

// The first block is all border.
__global__ void inner(float *v) {
  __shared__ float s[65];
  s[threadIdx.x] = v[blockIdx.x * 64 + threadIdx.x];
  if (blockIdx.x > 0) v[blockIdx.x * 64 + threadIdx.x] = s[threadIdx.x + 1]; // expect: cuda-missing-barrier
}

// Data says only how many elements are staged.
__global__ void staged(const int *ends, const float *in, float *out) {
  __shared__ float s[64];
  int first = ends[blockIdx.x], last = ends[blockIdx.x + 1];
  if (first + threadIdx.x < last) s[threadIdx.x] = in[first + threadIdx.x];
  for (int j = 0; j < last - first; ++j) out[threadIdx.x] += s[j]; // expect: cuda-missing-barrier
}

// Threads that see different counts part before the barrier.
__global__ void untilAllAreDone(int *v) {
  __shared__ int done;
  done = 0;
  __syncthreads();
  while (done < 64) {
    atomicAdd(&done, v[threadIdx.x]); // expect: cuda-missing-barrier
    __syncthreads();
  }
}

// The steps of one warp are one mistake.
__global__ void lastWarp(int *v) {
  __shared__ int s[64];
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32) {
    s[threadIdx.x] += s[threadIdx.x + 32];
    s[threadIdx.x] += s[threadIdx.x + 16]; // expect: cuda-missing-barrier
    s[threadIdx.x] += s[threadIdx.x + 8];
    s[threadIdx.x] += s[threadIdx.x + 4];
  }
}
void foldsTwoWarps(int *v) { lastWarp<<<1, 64>>>(v); }

__global__ void countsIntegerKeys(const int *keys) {
  __shared__ int counts[64];
  counts[threadIdx.x] = 0;
  atomicAdd(&counts[keys[threadIdx.x]], 1); // expect: cuda-missing-barrier
}
