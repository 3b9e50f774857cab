// RUN: %{expect} %s
#include "Inputs/common.h"
#include <algorithm>
#include <cuda.h>

static float *managed() { float *p; cudaMallocManaged(&p, 64); return p; }
static float *pinned() { float *p; cudaMallocHost(&p, 64); return p; }

void readAfterLaunch() {
  float *v;
  cudaMallocManaged(&v, 64);
  fill<<<1, 16>>>(v, 16);
  use(v[0]); // expect: cuda-missing-synchronization
  use(v[1]);
}

void writeWhileRead(float *out) {
  float *v = managed();
  step<<<1, 16>>>(v, out, 16);
  v[0] = 2; // expect: cuda-missing-synchronization
}

void errorQueryDoesNotWait() {
  float *v = managed();
  fill<<<1, 16>>>(v, 16);
  CHECK(cudaPeekAtLastError());
  printf("%f\n", *v); // expect: cuda-missing-synchronization
}

void waitedTooEarly() {
  float *v = managed();
  cudaDeviceSynchronize();
  fill<<<1, 16>>>(v, 16);
  use(*std::max_element(v, v + 16)); // expect: cuda-missing-synchronization
}

void asyncDownload(const float *d, cudaStream_t s) {
  float *h = pinned();
  cudaMemcpyAsync(h, d, 64, cudaMemcpyDeviceToHost, s);
  use(h[0]); // expect: cuda-missing-synchronization
}

void stagingReused(float *d, cudaStream_t s) {
  float *h = pinned();
  for (int chunk = 0; chunk < 4; ++chunk) {
    h[0] = chunk; // expect: cuda-missing-synchronization
    cudaMemcpyAsync(d + chunk, h, sizeof(float), cudaMemcpyHostToDevice, s);
  }
}

void wrongStream() {
  cudaStream_t a, b;
  cudaStreamCreate(&a);
  cudaStreamCreate(&b);
  float *v = managed();
  fill<<<1, 16, 0, a>>>(v, 16);
  cudaStreamSynchronize(b);
  use(v[0]); // expect: cuda-missing-synchronization
}

void eventOnlyRecorded(cudaEvent_t stop) {
  float *v = managed();
  fill<<<1, 16>>>(v, 16);
  cudaEventRecord(stop);
  use(v[0]); // expect: cuda-missing-synchronization
}

void eventRecordedBefore() {
  cudaEvent_t start;
  cudaEventCreate(&start);
  float *v = managed();
  cudaEventRecord(start);
  fill<<<1, 16>>>(v, 16);
  cudaEventSynchronize(start);
  use(v[0]); // expect: cuda-missing-synchronization
}

void nonBlockingStream(float *h, const float *d) {
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  float *v = managed();
  fill<<<1, 16, 0, s>>>(v, 16);
  cudaMemcpy(h, d, 64, cudaMemcpyDeviceToHost);
  use(v[0]); // expect: cuda-missing-synchronization
}

void perThreadStream() {
  float *v = managed();
  fill<<<1, 16, 0, cudaStreamPerThread>>>(v, 16);
  use(v[0]); // expect: cuda-missing-synchronization
}

void zeroCopy() {
  float *h, *d;
  cudaHostAlloc(&h, 64, cudaHostAllocMapped);
  cudaHostGetDevicePointer(&d, h, 0);
  fill<<<1, 16>>>(d, 16);
  use(h[0]); // expect: cuda-missing-synchronization
}

void twoDimensions(const float *d, cudaStream_t s, float *copy) {
  float *h = pinned();
  cudaMemcpy2DAsync(h, 16, d, 512, 16, 4, cudaMemcpyDeviceToHost, s);
  memcpy(copy, h, 64); // expect: cuda-missing-synchronization
}

void driverApi(CUdeviceptr d, CUstream s) {
  float *h = pinned();
  cuMemcpyDtoHAsync(h, d, 64, s);
  use(h[0]); // expect: cuda-missing-synchronization
}

// Stock Clang lets a kernel name it only with __device__.
__device__ __managed__ int found;
__global__ void search() { found = 1; }
int managedVariable() {
  search<<<1, 1>>>();
  return found; // expect: cuda-missing-synchronization
}

static void start(float *v) { fill<<<1, 16>>>(v, 16); }
static void show(const float *v) { printf("%f\n", v[0]); }
void throughHelpers() {
  float *v = managed();
  start(v);
  show(v); // expect: cuda-missing-synchronization
}

void deviceLambda() {
  float *v = managed();
  forEach<<<1, 16>>>([=] __device__(int i) { v[i] = i; });
  use(v[0]); // expect: cuda-missing-synchronization
}

class Reducer {
  float *result;
public:
  Reducer() { cudaMallocManaged(&result, sizeof(float)); }
  float run() {
    fill<<<1, 1>>>(result, 1);
    return *result; // expect: cuda-missing-synchronization
  }
};

void lastElement(const float *d, int n) {
  float *h;
  cudaMallocHost(&h, n * sizeof(float));
  cudaMemcpyAsync(h, d, n * sizeof(float), cudaMemcpyDeviceToHost);
  use(h[n - 1]); // expect: cuda-missing-synchronization
}

void upperHalfInALoop(const float *d) {
  float *h = pinned(), sum = 0;
  cudaMemcpyAsync(h + 8, d, 32, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 16; ++i)
    sum += h[i]; // expect: cuda-missing-synchronization
  use(sum);
}

void afterGraph(cudaStream_t s, cudaGraph_t graph, cudaGraphExec_t ready) {
  float *v = managed();
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  fill<<<1, 16, 0, s>>>(v, 16);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  cudaGraphLaunch(ready, s);
  use(v[0]); // expect: cuda-missing-synchronization
}

void hostFunctionIsNoWait(cudaStream_t s, cudaHostFn_t report) {
  float *v = managed();
  fill<<<1, 16, 0, s>>>(v, 16);
  cudaLaunchHostFunc(s, report, nullptr);
  use(v[0]); // expect: cuda-missing-synchronization
}
