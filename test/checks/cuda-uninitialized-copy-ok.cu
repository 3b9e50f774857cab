// RUN: %{expect} %s
#include "Inputs/common.h"
#include <algorithm>
#include <numeric>
#include <vector>

// Uploads four floats and reads them on the device.
#define CONSUME(h)                                                             \
  do {                                                                         \
    float *d;                                                                  \
    cudaMalloc(&d, 16);                                                        \
    cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);                              \
    twice<<<1, 4>>>(d, 4);                                                     \
  } while (0)

float global[4];
void zeroedGlobal() { CONSUME(global); }
void zeroedStatic() { static float h[4]; CONSUME(h); }
void braces() { float h[4] = {1}; CONSUME(h); }
void fromCalloc() { float *h = (float *)calloc(4, 4); CONSUME(h); }
void valueInitializedNew() { float *h = new float[4](); CONSUME(h); }
void vector() { std::vector<float> h(4); CONSUME(h.data()); }
void parameter(float *h) { CONSUME(h); }
void loop(int n) { float h[4]; for (int i = 0; i < n; ++i) h[i] = i; CONSUME(h); }
void rangeLoop() { float h[4]; for (float &x : h) x = 1; CONSUME(h); }
void cursor() { float h[4]; for (float *p = h; p != h + 4;) *p++ = 1; CONSUME(h); }
void byHand() { float h[4]; h[0] = h[1] = h[2] = h[3] = 0; CONSUME(h); }
void bothBranches() { float h[4]; for (int i = 0; i < 4; ++i) if (i % 2) h[i] = 1; else h[i] = 0; CONSUME(h); }
void twoPasses() { float h[4]; for (int i = 0; i < 4; ++i) if (i % 2) h[i] = 1; for (int i = 0; i < 4; i += 2) h[i] = 0; CONSUME(h); }
void twoConditions() { float h[4]; for (int i = 0; i < 4; ++i) { if (i < 2) h[i] = 1; if (i >= 2) h[i] = 0; } CONSUME(h); }
void clearedThenMarked() { float h[4]; memset(h, 0, 16); for (int i = 0; i < 4; ++i) if (i % 2) h[i] = 1; CONSUME(h); }
void boundsGuard(int n) { float h[4]; for (int i = 0; i < 8; ++i) if (i < n) h[i] = 1; CONSUME(h); }
void failureLeaves() { float h[4]; for (int i = 0; i < 4; ++i) { if (decide()) h[i] = 1; else return; } CONSUME(h); }
void fromFile(FILE *f) { float h[4]; fread(h, 4, 4, f); CONSUME(h); }
void scanned() { float h[4]; for (int i = 0; i < 4; ++i) scanf("%f", h + i); CONSUME(h); }
void byUnknown() { float h[4]; load(h, 4); CONSUME(h); }
void byAlgorithm() { float h[4]; std::iota(std::begin(h), std::end(h), 0); CONSUME(h); }
void byGenerate() { float h[4]; std::generate_n(h, 4, rand); CONSUME(h); }
void byLambda() { float h[4]; auto set = [&](int i) { h[i] = i; }; for (int i = 0; i < 4; ++i) set(i); CONSUME(h); }
void byDownload(float *from) { float h[4]; cudaMemcpy(h, from, 16, cudaMemcpyDeviceToHost); CONSUME(h); }
void byRowPointers() { float h[4], *rows[2] = {h, h + 2}; for (int i = 0; i < 4; ++i) rows[i / 2][i % 2] = 0; CONSUME(h); }
void byOtherType() { float h[4]; *(float4 *)h = make_float4(0, 0, 0, 0); CONSUME(h); }
void byKernel() { float *h; cudaMallocHost(&h, 16); fill<<<1, 4>>>(h, 4); CONSUME(h); }
struct Point { float x = 0, y = 0, z = 0, w = 0; };
void byConstructor() { Point p; CONSUME(&p); }

// Needless uploads are common and harmless.
void outputOnly() {
  float h[4], *d;
  cudaMalloc(&d, 16);
  cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  fill<<<1, 4>>>(d, 4);
  twice<<<1, 4>>>(d, 4);
}

__global__ void sumInto(float *out, const float *in) {
  out[threadIdx.x] = 0;
  for (int i = 0; i < 4; ++i) out[threadIdx.x] += in[i];
}
void kernelClearsFirst(const float *in) {
  float h[4], *d;
  cudaMalloc(&d, 16);
  cudaMemcpy(d, h, 16, cudaMemcpyHostToDevice);
  sumInto<<<1, 4>>>(d, in);
}

__global__ void countFromZero(int *n) {
  if (threadIdx.x == 0) *n = 0;
  __syncthreads();
  atomicAdd(n, 1);
}
void oneThreadClearsFirst() {
  int h, *d;
  cudaMalloc(&d, 4);
  cudaMemcpy(d, &h, 4, cudaMemcpyHostToDevice);
  countFromZero<<<1, 4>>>(d);
}

void clearedOnTheDevice() {
  int h, *d;
  cudaMalloc(&d, 4);
  cudaMemcpy(d, &h, 4, cudaMemcpyHostToDevice);
  cudaMemset(d, 0, 4);
  countThreads<<<1, 4>>>(d);
}

void bandwidthTest() {
  float *h = (float *)malloc(1024), *d;
  cudaMalloc(&d, 1024);
  cudaMemcpy(d, h, 1024, cudaMemcpyHostToDevice);
  cudaMemcpy(h, d, 1024, cudaMemcpyDeviceToHost);
}

struct Job { int input, output; };
__global__ void work(Job *j) { j->output = j->input; }
void onlyTheInputIsSet() {
  Job job, *d;
  job.input = 1;
  cudaMalloc(&d, sizeof job);
  cudaMemcpy(d, &job, sizeof job, cudaMemcpyHostToDevice);
  work<<<1, 1>>>(d);
}

void compacted(const float *in) {
  float h[16], *d;
  int kept = 0;
  for (int i = 0; i < 16; ++i)
    if (in[i] > 0) h[kept++] = in[i];
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  twice<<<1, 16>>>(d, kept);
}

__global__ void whereValid(const int *valid, const float *in, float *out) {
  if (valid[threadIdx.x]) out[threadIdx.x] = in[threadIdx.x];
}
void readUnderTheSameCondition(const int *valid, float *out) {
  float h[16], *d;
  for (int i = 0; i < 16; ++i)
    if (valid[i]) h[i] = 1;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  whereValid<<<1, 16>>>(valid, d, out);
}

void stepsInAnOuterLoop() {
  float h[4];
  for (int first = 0; first < 2; ++first)
    for (int i = first; i < 4; i += 2) h[i] = 1;
  CONSUME(h);
}

void latencyTest() {
  int word, *d;
  cudaMalloc(&d, sizeof word);
  cudaMemcpy(d, &word, sizeof word, cudaMemcpyHostToDevice);
  cudaFree(d);
}

void timesSmallCopies(int *d, int rounds) {
  int word;
  for (int i = 0; i < rounds; ++i)
    cudaMemcpy(d, &word, sizeof word, cudaMemcpyHostToDevice);
}

static void ping(int *d) {
  int word;
  cudaMemcpy(d, &word, sizeof word, cudaMemcpyHostToDevice);
}
void callerNeverReads() {
  int *d;
  cudaMalloc(&d, sizeof(int));
  ping(d);
  cudaFree(d);
}

int twinOfAnOutput(int *d) {
  int result;
  cudaMemcpy(d, &result, sizeof result, cudaMemcpyHostToDevice);
  decide();
  cudaMemcpy(&result, d, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

void overwrittenForItsCallers(float *d) {
  float word;
  cudaMemcpy(d, &word, sizeof word, cudaMemcpyHostToDevice);
  fill<<<1, 1>>>(d, 1);
}

// It only measures time.
__global__ void squareAll(float *v) { v[threadIdx.x] *= v[threadIdx.x]; }
int main() {
  float *host = (float *)malloc(32 * sizeof(float)), *device;
  cudaMalloc(&device, 32 * sizeof(float));
  cudaMemcpy(device, host, 32 * sizeof(float), cudaMemcpyHostToDevice);
  squareAll<<<1, 32>>>(device);
  cudaMemcpy(host, device, 32 * sizeof(float), cudaMemcpyDeviceToHost);
  free(host);
}
