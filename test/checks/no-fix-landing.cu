// A fix is withheld where its new calls could not run, or would cost too much.
// RUN: %{expect} %s --no-fix --driver-only
#include "Inputs/common.h"

static float *result;
static float fetch() { return *result; } // expect: cuda-device-pointer-dereference
static void CUDART_CB report(void *) { use(fetch()); }
void inCallback(cudaStream_t stream) {
  cudaMalloc(&result, 4);
  cudaLaunchHostFunc(stream, report, nullptr);
}

void duringCapture(cudaStream_t stream) {
  float *v;
  cudaGraph_t graph;
  cudaMalloc(&v, 64);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  memset(v, 0, 64); // expect: cuda-device-pointer-dereference
  twice<<<1, 16, 0, stream>>>(v, 16);
  cudaStreamEndCapture(stream, &graph);
}

// A copy would wait for the kernel, which waits for the copy.
__global__ void await(volatile int *go) {
  while (*go == 0) {
  }
}
void kernelWaitsForHost() {
  int *go;
  cudaMalloc(&go, 4);
  cudaMemset(go, 0, 4);
  await<<<1, 1>>>(go);
  *go = 1; // expect: cuda-device-pointer-dereference
}

void workIsOnAnotherDevice() {
  float *v;
  cudaSetDevice(1);
  cudaMalloc(&v, 64);
  fill<<<1, 16>>>(v, 16);
  cudaSetDevice(0);
  use(v[3]); // expect: cuda-device-pointer-dereference
}

void atomicUpdate() {
  int *total;
  cudaMalloc(&total, 4);
  cudaMemset(total, 0, 4);
#pragma omp parallel
  {
#pragma omp atomic
    *total += 1; // expect: cuda-device-pointer-dereference
  }
}

// Each thread of the team would stage all of it.
void sharedLoop(const float *h) {
  float *v;
  cudaMalloc(&v, 4000);
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < 1000; ++i)
      v[i] = h[i]; // expect: cuda-device-pointer-dereference
  }
}

// The copy back would undo what the other thread writes.
void interleaved(const float *h, int side) {
  float *v;
  cudaMalloc(&v, 8000);
#pragma omp parallel num_threads(2)
  {
    for (int i = 0; i < 1000; ++i)
      v[2 * i] = h[i]; // expect: cuda-device-pointer-dereference
  }
}

// Neither staged, since it returns, nor copied a thousand times.
int clearUpTo(float key) {
  float *v;
  cudaMalloc(&v, 4000);
  fill<<<4, 250>>>(v, 1000);
  for (int i = 0; i < 1000; ++i) {
    if (v[i] == key) // expect: cuda-device-pointer-dereference
      return i;
    v[i] = 0;
  }
  return -1;
}

void otherBuild(const float *h) {
  float *v;
  cudaMalloc(&v, 16);
  for (int i = 0; i < 4; ++i) {
    v[i] = h[i]; // expect: cuda-device-pointer-dereference
#ifdef JITTER
    v[i] += 0.5f;
#endif
  }
}

void managedWouldNotSurviveReset() {
  float *v = (float *)calloc(16, sizeof(float));
  twice<<<1, 16>>>(v, 16); // expect: cuda-host-pointer-to-device
  cudaDeviceReset();
  use(v[0]);
  free(v);
}

// No copy can reach what a kernel allocates.
__device__ short *heap;
__global__ void reserve() { heap = (short *)malloc(64); }
void fromDeviceHeap() {
  short host[32];
  reserve<<<1, 1>>>();
  cudaMemcpyFromSymbol(host, heap, sizeof host); // expect: cuda-symbol-indirection
  use(heap[1]); // expect: cuda-device-variable-in-host
}

// All threads would share what each has to itself.
__device__ int matches;
__global__ void search(const int *v) {
  int matches = 0; // expect: cuda-shadowed-device-variable
  matches += v[threadIdx.x];
}
int countMatches(const int *v) {
  int found;
  search<<<4, 32>>>(v);
  cudaMemcpyFromSymbol(&found, matches, sizeof found);
  return found;
}

float *stillNeeded() {
  float *host = (float *)malloc(64);
  cudaFree(host); // expect: cuda-mismatched-free
  return host;
}

void intoItself(int n) {
  float *v;
  cudaMalloc(&v, 64);
  cudaMemcpy(v, v, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

void storedForCaller(float **out) {
  float *host = (float *)malloc(64);
  *out = host;
  cudaFree(host); // expect: cuda-mismatched-free
}

// With another kind, it would copy what nothing reads.
void resultIsUnused(float *host) {
  float *a, *b;
  cudaMalloc(&a, 64);
  cudaMalloc(&b, 64);
  fill<<<1, 16>>>(a, 16);
  cudaMemcpy(b, a, 64, cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
  cudaFree(a);
  cudaFree(b);
}

// Unseen code keeps the loop from being staged.
void eachToUnseenCode(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  fill<<<n, 1>>>(v, n);
  for (int i = 0; i < n; ++i)
    use(v[i]); // expect: cuda-device-pointer-dereference
}

// With managed memory, the download would replace the kernel's result.
void resultIsReplaced() {
  float *host = (float *)calloc(16, sizeof(float)), *device;
  cudaMalloc(&device, 64);
  cudaMemcpy(device, host, 64, cudaMemcpyHostToDevice);
  [&] { twice<<<1, 16>>>(host, 16); }(); // expect: cuda-host-pointer-to-device
  cudaMemcpy(host, device, 64, cudaMemcpyDeviceToHost);
  free(host);
}
