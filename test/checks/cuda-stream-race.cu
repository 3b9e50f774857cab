// RUN: %{expect} %s | FileCheck %s
#include "Inputs/streams.h"

// CHECK: warning: this launch reads device memory that another stream may still be writing
void twoStreams() {
  float *d = zeros(), *out = zeros();
  fill<<<1, 64, 0, blocking()>>>(d, 64);
  step<<<1, 64, 0, blocking()>>>(d, out, 64); // expect: cuda-stream-race
}

// CHECK: warning: 'cudaMemcpy' runs in the default stream, and reads device memory
// CHECK: note: the stream is created as non-blocking here
void downloadBeside(float *h) {
  float *d = zeros();
  fill<<<1, 64, 0, nonBlocking()>>>(d, 64);
  cudaMemcpy(h, d, 256, Down); // expect: cuda-stream-race
}

// CHECK: note: callers may pass a non-blocking stream
void streamLeftOut(float *d, int n, cudaStream_t s) {
  fill<<<(n + 63) / 64, 64, 0, s>>>(d, n);
  twice<<<(n + 63) / 64, 64>>>(d, n); // expect: cuda-stream-race
}

void leftOutFirst(int *count, cudaStream_t s) {
  cudaMemsetAsync(count, 0, sizeof(int)); // expect: cuda-stream-race
  countThreads<<<1, 64, 0, s>>>(count);
}

void recordedTooEarly() {
  cudaStream_t a = nonBlocking(), b = nonBlocking();
  cudaEvent_t e = event();
  float *d = zeros();
  cudaEventRecord(e, a);
  fill<<<1, 64, 0, a>>>(d, 64);
  cudaStreamWaitEvent(b, e);
  twice<<<1, 64, 0, b>>>(d, 64); // expect: cuda-stream-race
}

void neverRecorded() {
  cudaStream_t a = blocking(), b = blocking();
  float *d = zeros();
  fill<<<1, 64, 0, a>>>(d, 64);
  cudaStreamWaitEvent(b, event());
  twice<<<1, 64, 0, b>>>(d, 64); // expect: cuda-stream-race
}

void slicesOverlap(int n) {
  float *d = zeros(2 * n);
  fill<<<(n + 64) / 64, 64, 0, blocking()>>>(d, n + 1);
  twice<<<(n + 63) / 64, 64, 0, blocking()>>>(d + n, n); // expect: cuda-stream-race
}

void scratchOfAllLanes(float *out) {
  cudaStream_t lanes[4];
  for (cudaStream_t &each : lanes) cudaStreamCreate(&each);
  float *scratch = zeros();
  for (int k = 0; k < 4; ++k) {
    fill<<<1, 64, 0, lanes[k]>>>(scratch, 64); // expect: cuda-stream-race
    step<<<1, 64, 0, lanes[k]>>>(scratch, out + 64 * k, 64);
  }
}

void nextUpload(const float *h, float *out, int batches) {
  cudaStream_t copy = blocking(), compute = blocking();
  cudaEvent_t arrived = event();
  float *d = fresh();
  for (int b = 0; b < batches; ++b) {
    cudaMemcpyAsync(d, h + 64 * b, 256, Up, copy); // expect: cuda-stream-race
    cudaEventRecord(arrived, copy);
    cudaStreamWaitEvent(compute, arrived);
    step<<<1, 64, 0, compute>>>(d, out + 64 * b, 64);
  }
}

void onlyIfThereIsWork(int n) {
  float *d = zeros();
  if (n > 0) fill<<<1, 64, 0, blocking()>>>(d, 64);
  twice<<<1, 64, 0, blocking()>>>(d, 64); // expect: cuda-stream-race
}

void usedBeforeAllocated() {
  float *d;
  cudaMallocAsync(&d, 256, blocking());
  fill<<<1, 64, 0, blocking()>>>(d, 64); // expect: cuda-stream-race
}

void poolMemoryFreed() {
  float *d;
  cudaMallocAsync(&d, 256, 0);
  fill<<<1, 64>>>(d, 64);
  cudaFree(d); // expect: cuda-stream-race
}

void graphBeside(cudaGraph_t graph, cudaGraphExec_t ready) {
  cudaStream_t a = blocking(), b = blocking();
  float *d = zeros();
  cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
  fill<<<1, 64, 0, a>>>(d, 64);
  cudaStreamEndCapture(a, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphLaunch(ready, b);
  twice<<<1, 64, 0, a>>>(d, 64); // expect: cuda-stream-race
}

struct Pipeline {
  cudaStream_t load = nonBlocking(), work = nonBlocking();
  float *d = zeros();
  cudaStream_t worker() const { return work; }
};
void throughMembers() {
  Pipeline p;
  fill<<<1, 64, 0, p.load>>>(p.d, 64);
  twice<<<1, 64, 0, p.worker()>>>(p.d, 64); // expect: cuda-stream-race
}
