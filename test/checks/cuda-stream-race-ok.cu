// RUN: %{expect} --checks='cuda-*' %s
#include "Inputs/streams.h"
#include <utility>
#include <vector>

#define WRITE(d, s) fill<<<1, 64, 0, s>>>(d, 64)
#define UPDATE(d, s) twice<<<1, 64, 0, s>>>(d, 64)
static void follow(cudaStream_t later, cudaStream_t earlier) {
  cudaEvent_t e = event();
  cudaEventRecord(e, earlier);
  cudaStreamWaitEvent(later, e);
  cudaEventDestroy(e);
}
cudaStream_t unseenStream();

void oneStream() { float *d = zeros(); cudaStream_t s = nonBlocking(); WRITE(d, s); UPDATE(d, s); }
void blockingAndDefault() { float *d = zeros(); WRITE(d, blocking()); UPDATE(d, 0); UPDATE(d, blocking()); }
void throughTheDefault() { float *d = zeros(), *other = zeros(); WRITE(d, blocking()); WRITE(other, 0); UPDATE(d, blocking()); }
void byEvent() { float *d = zeros(); cudaStream_t a = nonBlocking(), b = nonBlocking(); WRITE(d, a); follow(b, a); UPDATE(d, b); }
void byThirdStream() { float *d = zeros(); cudaStream_t a = nonBlocking(), b = nonBlocking(), c = nonBlocking(); WRITE(d, a); follow(b, a); follow(c, b); UPDATE(d, c); }
void byTheHost() { float *d = zeros(); cudaStream_t a = nonBlocking(); WRITE(d, a); cudaStreamSynchronize(a); UPDATE(d, nonBlocking()); }
void byPolling() { float *d = zeros(); cudaStream_t a = nonBlocking(); WRITE(d, a); while (cudaStreamQuery(a)) {} UPDATE(d, 0); }
void byUnseenCode() { float *d = zeros(); WRITE(d, blocking()); decide(); UPDATE(d, blocking()); }
void waitsIfItLaunched(bool b) { float *d = zeros(); cudaStream_t a = blocking(); if (b) WRITE(d, a); if (b) cudaStreamSynchronize(a); UPDATE(d, blocking()); }
void oneOrTheOther(bool b) { float *d = zeros(); if (b) WRITE(d, blocking()); if (!b) UPDATE(d, blocking()); }
void twoParameters(float *d, cudaStream_t a, cudaStream_t b) { WRITE(d, a); UPDATE(d, b); }
void unknownStream() { cudaStream_t s = unseenStream(); float *d = zeros(); WRITE(d, s); UPDATE(d, 0); }
void testsItsStream(float *d, cudaStream_t s) { if (!s) { WRITE(d, s); UPDATE(d, 0); } }
static void mixes(float *d, cudaStream_t s) { WRITE(d, s); UPDATE(d, 0); }
void callerPassesBlocking() { mixes(zeros(), blocking()); }

void bothRead() { float *d = zeros(), *x = zeros(), *y = zeros(); step<<<1, 64, 0, blocking()>>>(d, x, 64); step<<<1, 64, 0, blocking()>>>(d, y, 64); }
void bothAtomic() { int *n = zeros<int>(); countThreads<<<1, 64, 0, blocking()>>>(n); countThreads<<<2, 64, 0, blocking()>>>(n); }
void halves() { float *d = zeros(128); WRITE(d, blocking()); UPDATE(d + 64, blocking()); }
void slicesOfUnknownLength(float *d, int count, int offset) { fill<<<8, 256, 0, blocking()>>>(d, count); twice<<<8, 256, 0, blocking()>>>(d + offset, count); }

struct Pair { float x, y; };
__global__ void setX(Pair *p) { p[threadIdx.x].x = 1; }
__global__ void setY(Pair *p) { p[threadIdx.x].y = 1; }
void fields() { Pair *p = fresh<Pair>(); setX<<<1, 64, 0, blocking()>>>(p); setY<<<1, 64, 0, blocking()>>>(p); }

__global__ void ofKind(float *v, const int *kinds, int kind) { if (kinds[threadIdx.x] == kind) v[threadIdx.x] = kind; }
__global__ void scatter(float *v, const int *at) { v[at[threadIdx.x]] = 1; }
void sharedOutByData(float *v, const int *kinds) { ofKind<<<1, 64, 0, blocking()>>>(v, kinds, 0); ofKind<<<1, 64, 0, blocking()>>>(v, kinds, 1); }
void sharedOutByIndex(float *v, const int *a, const int *b) { scatter<<<1, 64, 0, blocking()>>>(v, a); scatter<<<1, 64, 0, blocking()>>>(v, b); }

__global__ void produce(float *v, int *ready) { v[0] = 1; __threadfence(); atomicExch(ready, 1); }
__global__ void consume(float *v, int *ready) { while (!atomicAdd(ready, 0)) {} v[0] += 1; }
void handshake() { float *v = zeros(); int *ready = zeros<int>(); consume<<<1, 1, 0, blocking()>>>(v, ready); produce<<<1, 1, 0, blocking()>>>(v, ready); }

void sameWorkTimed() {
  cudaStream_t lanes[4];
  float *d = zeros();
  for (int k = 0; k < 4; ++k) cudaStreamCreate(&lanes[k]);
  for (int k = 0; k < 4; ++k) WRITE(d, lanes[k]);
}

void chunks(float *h, int n, int chunk) {
  std::vector<cudaStream_t> lanes(3);
  for (auto &each : lanes) cudaStreamCreateWithFlags(&each, cudaStreamNonBlocking);
  float *d = fresh(n);
  for (int at = 0, k = 0; at < n; at += chunk, ++k) {
    cudaMemcpyAsync(d + at, h + at, chunk * sizeof(float), Up, lanes[k % 3]);
    twice<<<(chunk + 63) / 64, 64, 0, lanes[k % 3]>>>(d + at, chunk);
  }
  for (int k = 2; k >= 0; --k) cudaStreamSynchronize(lanes[k]);
  cudaMemcpy(h, d, n * sizeof(float), Down);
}

void relay() {
  cudaStream_t lanes[4];
  float *d = zeros();
  for (int k = 0; k < 4; ++k) cudaStreamCreateWithFlags(&lanes[k], cudaStreamNonBlocking);
  for (int k = 0; k < 4; ++k) {
    if (k) follow(lanes[k], lanes[k - 1]);
    UPDATE(d, lanes[k]);
  }
  cudaStreamSynchronize(lanes[3]);
  UPDATE(d, 0);
}

void swappedWithTheirStreams(int rounds) {
  float *front = zeros(), *back = zeros();
  cudaStream_t now = nonBlocking(), next = nonBlocking();
  for (int r = 0; r < rounds; ++r) { UPDATE(front, now); std::swap(front, back); std::swap(now, next); }
}

void capturedIsNotRun(cudaGraph_t *graph) {
  cudaStream_t a = nonBlocking(), b = nonBlocking();
  float *d = zeros();
  WRITE(d, a);
  cudaStreamBeginCapture(b, cudaStreamCaptureModeGlobal);
  UPDATE(d, b);
  cudaStreamEndCapture(b, graph);
  UPDATE(d, a);
}

void poolInOneStream() { cudaStream_t s = nonBlocking(); float *d; cudaMallocAsync(&d, 256, s); WRITE(d, s); cudaFreeAsync(d, s); }
void plainFreeWaits() { float *d = zeros(); WRITE(d, nonBlocking()); cudaFree(d); }

// Each device has its own instance of the variable.
__constant__ float perDeviceGain;
__global__ void readsGain(float *v) { *v = perDeviceGain; }
void oneGainEach(const float *gains, float *first, float *second) {
  cudaStream_t one, other;
  cudaSetDevice(0);
  cudaStreamCreate(&one);
  readsGain<<<1, 1, 0, one>>>(first);
  cudaSetDevice(1);
  cudaStreamCreate(&other);
  cudaMemcpyToSymbolAsync(perDeviceGain, gains, sizeof(float), 0, cudaMemcpyHostToDevice, other);
  readsGain<<<1, 1, 0, other>>>(second);
}
