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
