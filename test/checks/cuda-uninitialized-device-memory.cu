// RUN: %{expect} --checks='cuda-*' %s | FileCheck %s
#include "Inputs/streams.h"

// CHECK: warning: device memory is updated before anything has written it
int counter() { int *n = fresh<int>(); countThreads<<<1, 64>>>(n); return first(n); } // expect: cuda-uninitialized-device-memory
// CHECK: warning: device memory is read before
float input() { float *in = fresh(), *out = fresh(); step<<<1, 64>>>(in, out, 64); return first(out); } // expect: cuda-uninitialized-device-memory
// CHECK: warning: device memory is copied before
void download(float *h) { float *in = fresh(), *d = fresh(); cudaMemcpy(in, h, 256, Up); cudaMemcpy(h, d, 256, Down); } // expect: cuda-uninitialized-device-memory
void forTheCaller(float *out) { float *in = fresh(); step<<<1, 64>>>(in, out, 64); } // expect: cuda-uninitialized-device-memory

int clearedTheOther() {
  int *a = fresh<int>(), *b = fresh<int>();
  cudaMemset(a, 0, sizeof(int));
  cudaMemset(a, 0, sizeof(int));
  countThreads<<<1, 64>>>(b); // expect: cuda-uninitialized-device-memory
  return first(b);
}

__global__ void countPositive(const float *v, int *n) { if (v[threadIdx.x] > 0) atomicAdd(n, 1); }
int someElementsCount(const float *v) { int *n = fresh<int>(); countPositive<<<1, 64>>>(v, n); return first(n); } // expect: cuda-uninitialized-device-memory

__global__ void decay(float *v, float keep) { v[threadIdx.x] = keep * v[threadIdx.x] + 1; }
float timesZero() { float *v = fresh(); decay<<<1, 64>>>(v, 0); return first(v); } // expect: cuda-uninitialized-device-memory

// CHECK: warning: shared memory is updated before anything has written it
__global__ void blockTotal(int *out) {
  __shared__ int total;
  atomicAdd(&total, 1); // expect: cuda-uninitialized-device-memory
  __syncthreads();
  *out = total;
}
