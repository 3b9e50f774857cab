// RUN: %{expect} --checks='cuda-*' %s
#include "Inputs/streams.h"
#include <stdint.h>

int cleared() { int *n = zeros<int>(); countThreads<<<1, 64>>>(n); return first(n); }
float written() { float *d = fresh(); fill<<<1, 64>>>(d, 64); twice<<<1, 64>>>(d, 64); return first(d); }
float uploaded(const float *h) { float *d = fresh(); cudaMemcpy(d, h, 256, Up); return first(d); }
float byUnseenCode() { float *d = fresh(); load(d, 64); return first(d); }
float onSomePath(bool b) { float *d = fresh(); if (b) fill<<<1, 64>>>(d, 64); return b ? first(d) : 0; }
float callersMemory(float *d) { twice<<<1, 64>>>(d, 64); return first(d); }

void onlyTimed() { float *in = fresh(), *out = fresh(); step<<<1, 64>>>(in, out, 64); }
void bandwidth() { float *d = fresh(), *h = pinned(); cudaMemcpy(h, d, 256, Down); cudaFreeHost(h); }
void triesTheCopy(float *h) { float *d = fresh(); cudaMemcpy(h, d, 256, Down); }

float *published;
float throughAGlobal() { float *d = published = fresh(); decide(); return first(d); }

__global__ void unseenKernel(float *v);
float byUnseenKernel() { float *d = fresh(); unseenKernel<<<1, 64>>>(d); return first(d); }

__global__ void throughTable(float **rows, const int *which) { rows[which[0]][threadIdx.x] = 1; }
float byTable(const int *which) {
  float *rows[] = {fresh(), fresh()}, **table = fresh<float *>(2);
  cudaMemcpy(table, rows, sizeof rows, Up);
  throughTable<<<1, 64>>>(table, which);
  return first(rows[1]);
}

__global__ void throughNumber(uintptr_t at) { *(float *)(at & ~uintptr_t(15)) = 1; }
float byAddress() { float *d = fresh(); throughNumber<<<1, 1>>>((uintptr_t)d); return first(d); }

__global__ void blend(float *v, float keep) { v[threadIdx.x] = keep != 0 ? keep * v[threadIdx.x] : 1; }
float keptAwayByFactor(float keep) { float *v = fresh(); blend<<<1, 64>>>(v, keep); return first(v); }

__global__ void marked(const float *v, const int *valid, float *out) { if (valid[threadIdx.x]) out[threadIdx.x] = v[threadIdx.x]; }
void keptAwayByMarks(const int *valid, float *out) { marked<<<1, 64>>>(fresh(), valid, out); }

__global__ void chained(volatile float *sums) { float before = blockIdx.x ? sums[blockIdx.x - 1] : 0; sums[blockIdx.x] = before + 1; }
float byAnotherBlock() { float *sums = fresh(); chained<<<8, 1>>>(sums); return first(sums); }

void filledAfterCapture(float *out, cudaStream_t s, cudaGraph_t *graph) {
  float *in = fresh();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  step<<<1, 64, 0, s>>>(in, out, 64);
  cudaStreamEndCapture(s, graph);
  fill<<<1, 64, 0, s>>>(in, 64);
}

__global__ void setByOneThread(int *out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, 1);
  __syncthreads();
  *out = total;
}
__device__ void unseenOnDevice(int *);
__global__ void setOutOfSight(int *out) { __shared__ int total; unseenOnDevice(&total); __syncthreads(); *out = total; }
__global__ void setByAssembly(int *out) {
  __shared__ int tile[32];
  asm volatile("st.shared.u32 [%0], 1;" ::"r"((unsigned)__cvta_generic_to_shared(&tile[threadIdx.x])));
  *out = tile[threadIdx.x];
}

int warmUpIsThrownAway() {
  int *n = fresh<int>();
  countThreads<<<1, 64>>>(n);
  cudaMemset(n, 0, sizeof(int));
  countThreads<<<1, 64>>>(n);
  return first(n);
}
