// RUN: %{expect} %s
#include "Inputs/common.h"

const cudaMemcpyKind Up = cudaMemcpyHostToDevice;
template <class T> T *deviceArray(int n) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }

void counter() {
  int count, *d;
  cudaMalloc(&d, sizeof(int));
  cudaMemcpy(d, &count, sizeof count, cudaMemcpyHostToDevice); // expect: cuda-uninitialized-copy
  countThreads<<<1, 32>>>(d);
}

void stackArray() {
  float h[16], *d = deviceArray<float>(16);
  CHECK(cudaMemcpy(d, h, sizeof h, Up)); // expect: cuda-uninitialized-copy
  twice<<<1, 16>>>(d, 16);
}

void fromMalloc(int n) {
  float *h = (float *)malloc(n * sizeof(float)), *d = deviceArray<float>(n);
  cudaMemcpy(d, h, n * sizeof(float), Up); // expect: cuda-uninitialized-copy
  twice<<<1, n>>>(d, n);
}

void fromNew(int n, float *out, cudaStream_t s) {
  float *h = new float[n], *d = deviceArray<float>(n);
  cudaMemcpyAsync(d, h, n * sizeof(float), Up, s); // expect: cuda-uninitialized-copy
  step<<<1, n, 0, s>>>(d, out, n);
}

void filledTooLate() {
  float h[4], *d = deviceArray<float>(4);
  cudaMemcpy(d, h, sizeof h, Up); // expect: cuda-uninitialized-copy
  for (int i = 0; i < 4; ++i)
    h[i] = i;
  twice<<<1, 4>>>(d, 4);
}

void wrongOneFilled(float *out) {
  float a[4], b[4], *d = deviceArray<float>(4);
  for (int i = 0; i < 4; ++i)
    a[i] = i;
  cudaMemcpy(d, b, sizeof b, Up); // expect: cuda-uninitialized-copy
  step<<<1, 4>>>(d, out, 4);
}

struct Stats { int hits; float sum; };
__global__ void gather(Stats *s) { atomicAdd(&s->hits, 1); }
void plainStruct() {
  Stats stats, *d = deviceArray<Stats>(1);
  cudaMemcpy(d, &stats, sizeof stats, Up); // expect: cuda-uninitialized-copy
  gather<<<1, 32>>>(d);
}

__device__ int total;
__global__ void add() { atomicAdd(&total, 1); }
void toSymbol() {
  int zero;
  cudaMemcpyToSymbol(total, &zero, sizeof zero); // expect: cuda-uninitialized-copy
  add<<<1, 32>>>();
}

static void upload(float *d, const float *h, int n) { cudaMemcpy(d, h, n * sizeof(float), Up); }
void throughHelper() {
  float h[4], *d = deviceArray<float>(4);
  upload(d, h, 4); // expect: cuda-uninitialized-copy
  twice<<<1, 4>>>(d, 4);
}

void onlyMarked(const int *keep) {
  float h[16], *d = deviceArray<float>(16);
  for (int i = 0; i < 16; ++i)
    if (keep[i])
      h[i] = 1;
  cudaMemcpy(d, h, sizeof h, Up); // expect: cuda-uninitialized-copy
  twice<<<1, 16>>>(d, 16);
}

void everyOther() {
  float h[16], *d = deviceArray<float>(16);
  for (int i = 0; i < 16; i += 2)
    h[i] = 1;
  cudaMemcpy(d, h, sizeof h, Up); // expect: cuda-uninitialized-copy
  twice<<<1, 16>>>(d, 16);
}

struct Range { int low, high; };
__global__ void widen(Range *r) { atomicMin(&r->low, 3); atomicMax(&r->high, 3); }
void secondFieldForgotten() {
  Range range, *d = deviceArray<Range>(1);
  range.low = 100;
  cudaMemcpy(d, &range, sizeof range, Up); // expect: cuda-uninitialized-copy
  widen<<<1, 32>>>(d);
}

// These numbers are named only to be uploaded.
void startsOneElement(int n, int at) {
  float seed, *d = deviceArray<float>(n);
  cudaMemset(d, 0, n * sizeof(float));
  cudaMemcpy(d + at, &seed, sizeof seed, Up); // expect: cuda-uninitialized-copy
  twice<<<1, n>>>(d, n);
}

void resetsForItsCallers(int **counter) {
  int start;
  cudaMalloc(counter, sizeof start);
  cudaMemcpy(*counter, &start, sizeof start, Up); // expect: cuda-uninitialized-copy
}

void launchIsEmptyToo(float *out) {
  float unset[16], *d;
  cudaMalloc(&d, sizeof unset);
  cudaMemcpy(d, unset, sizeof unset, cudaMemcpyHostToDevice); // expect: cuda-uninitialized-copy
  step<<<16 / 256, 256>>>(d, out, 16); // expect: cuda-invalid-launch
}
