// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

__global__ void wide(float4 *v) { v[threadIdx.x] = float4(); }
// CHECK: warning: thread 0 of block 0 writes a 'float4' at byte 4 of its buffer, which is no multiple of 16
void shifted() { wide<<<1, 4>>>((float4 *)(buffer(100) + 1)); } // expect: cuda-misaligned-access
__global__ void rows(float *m, int stride) { *(float2 *)(m + threadIdx.x * stride) = float2(); } // expect: cuda-misaligned-access
void oddStride() { rows<<<1, 4>>>(buffer(100), 7); }
__global__ void carved(int n) { extern __shared__ int counts[]; atomicAdd((unsigned long long *)(counts + n), 1); } // expect: cuda-misaligned-access
void oddCount() { carved<<<1, 3, 64>>>(3); }
__device__ int word[2];
__global__ void intoVariable() { *(int *)((char *)word + 1) = 1; } // expect: cuda-misaligned-access
void offByAByte() { intoVariable<<<1, 1>>>(); }
