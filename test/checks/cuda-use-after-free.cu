// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <memory>
#include <vector>

static float *device() { float *p; CHECK(cudaMalloc(&p, 64)); return p; }

void launched() {
  float *v;
  cudaMalloc(&v, 64);
  cudaFree(v);
  fill<<<1, 16>>>(v, 16); // expect: cuda-use-after-free
}

void copiedTooLate(float *h) {
  float *v = device();
  CHECK(cudaFree(v));
  CHECK(cudaMemcpy(h, v, 64, cudaMemcpyDeviceToHost)); // expect: cuda-use-after-free
}

void freedTwice() {
  float *a = device(), *b = device();
  cudaFree(a);
  cudaFree(a); // expect: cuda-use-after-free
}

void parameter(float *v) {
  cudaFree(v);
  cudaMemset(v, 0, 64); // expect: cuda-use-after-free
}

void throughAlias() {
  float *v = device(), *half = v + 8;
  cudaFree(v);
  fill<<<1, 8>>>(half, 8); // expect: cuda-use-after-free
}

void botchedSwap() {
  float *current = device(), *next = device();
  current = next;
  cudaFree(current);
  cudaFree(next); // expect: cuda-use-after-free
}

void managedReadOnHost() {
  float *v;
  cudaMallocManaged(&v, 64);
  cudaFree(v);
  use(v[0]); // expect: cuda-use-after-free
}

void pinnedReadOnHost() {
  float *v;
  cudaMallocHost(&v, 64);
  cudaFreeHost(v);
  printf("%f\n", *v); // expect: cuda-use-after-free
}

void afterReset() {
  float *v;
  cudaMallocManaged(&v, 64);
  cudaDeviceReset();
  use(v[0]); // expect: cuda-use-after-free
}

void freedAfterReset() {
  float *v = device();
  cudaDeviceReset();
  cudaFree(v); // expect: cuda-use-after-free
}

void streamOrdered(cudaStream_t s) {
  float *v;
  cudaMallocAsync(&v, 64, s);
  cudaFreeAsync(v, s);
  fill<<<1, 16, 0, s>>>(v, 16); // expect: cuda-use-after-free
}

void driverApi(float *h) {
  CUdeviceptr v;
  cuMemAlloc(&v, 64);
  cuMemFree(v);
  cuMemcpyDtoH(h, v, 64); // expect: cuda-use-after-free
}

void freedInLoop(int rounds) {
  float *v = device();
  for (int r = 0; r < rounds; ++r) {
    fill<<<1, 16>>>(v, 16); // expect: cuda-use-after-free
    cudaFree(v);
  }
}

static void finish(float *v) { cudaFree(v); }
static void run(float *v) { fill<<<1, 16>>>(v, 16); }
void throughHelpers() {
  float *v = device();
  finish(v);
  run(v); // expect: cuda-use-after-free
}

static float *compute() {
  float *v = device();
  cudaFree(v);
  return v;
}
void returnedDangling() { fill<<<1, 16>>>(compute(), 16); } // expect: cuda-use-after-free

struct Owner {
  float *data;
  Owner() { cudaMalloc(&data, 64); }
  ~Owner() { cudaFree(data); }
};
__global__ void clear(Owner o) { o.data[threadIdx.x] = 0; }

void ownerToKernel() {
  Owner o;
  clear<<<1, 16>>>(o); // expect: cuda-use-after-free
}

static void inspect(Owner o) {}
void ownerToFunction() {
  Owner o;
  inspect(o); // expect: cuda-use-after-free
}

void outlivesOwner() {
  float *v;
  {
    Owner o;
    v = o.data;
  }
  fill<<<1, 16>>>(v, 16); // expect: cuda-use-after-free
}

struct Release { void operator()(float *p) const { cudaFree(p); } };
void afterSmartPointerReset() {
  std::unique_ptr<float, Release> owner(device());
  float *v = owner.get();
  owner.reset();
  fill<<<1, 16>>>(v, 16); // expect: cuda-use-after-free
}

struct Span { float *data; };
__global__ void clearSpan(Span s) { s.data[0] = 0; }
void insideArgument() {
  Span s{device()};
  cudaFree(s.data);
  clearSpan<<<1, 1>>>(s); // expect: cuda-use-after-free
}

struct Closable : Owner { void close() { cudaFree(data); } };
void closedThenDestroyed() {
  Closable c;
  c.close(); // expect: cuda-use-after-free
}

void usedAfterSuccess() {
  float *d;
  cudaMalloc(&d, 16);
  if (cudaFree(d) == cudaSuccess)
    cudaMemset(d, 0, 16); // expect: cuda-use-after-free
}

void destroyedStream(float *d) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cudaStreamDestroy(s);
  fill<<<1, 16, 0, s>>>(d, 16); // expect: cuda-use-after-free
}

void eventDestroyedTwice(cudaEvent_t e) {
  cudaEventDestroy(e);
  cudaEventDestroy(e); // expect: cuda-use-after-free
}

void graphOutlivesItsBuffer(cudaStream_t s, cudaGraph_t graph, cudaGraphExec_t ready) {
  float *d;
  cudaMalloc(&d, 64);
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  fill<<<1, 16, 0, s>>>(d, 16);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaFree(d);
  cudaGraphLaunch(ready, s); // expect: cuda-use-after-free
}

void noLongerRegistered() {
  static float h[16];
  cudaHostRegister(h, sizeof h, cudaHostRegisterDefault);
  cudaHostUnregister(h);
  fill<<<1, 16>>>(h, 16); // expect: cuda-use-after-free
}

void waitsTooLate(int n) {
  cudaStream_t all[8];
  for (int i = 0; i < n; ++i) cudaStreamCreate(&all[i]);
  for (int i = 0; i < n; ++i) cudaStreamDestroy(all[i]);
  for (int i = 0; i < n; ++i) cudaStreamSynchronize(all[i]); // expect: cuda-use-after-free
}
