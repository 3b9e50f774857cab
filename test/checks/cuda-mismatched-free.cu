// RUN: %{expect} %s
#include "Inputs/common.h"
#include <cuda.h>
#include <memory>
#include <vector>

static float *device() { float *p; cudaMalloc(&p, 64); return p; }
static float *pinned() { float *p; cudaMallocHost(&p, 64); return p; }
static float *managed() { float *p; cudaMallocManaged(&p, 64); return p; }

void deviceToFree() {
  float *v;
  cudaMalloc(&v, 64);
  free(v); // expect: cuda-mismatched-free
}

void deviceToDelete() { delete[] device(); } // expect: cuda-mismatched-free
void deviceToFreeHost() { cudaFreeHost(device()); } // expect: cuda-mismatched-free
void deviceToRealloc() { use(!realloc(device(), 128)); } // expect: cuda-mismatched-free
void pinnedToCudaFree() { CHECK(cudaFree(pinned())); } // expect: cuda-mismatched-free
void pinnedToFree() { free(pinned()); } // expect: cuda-mismatched-free
void managedToDelete() { delete managed(); } // expect: cuda-mismatched-free
void managedToFreeHost() { cudaFreeHost(managed()); } // expect: cuda-mismatched-free
void heapToCudaFree() { cudaFree(malloc(64)); } // expect: cuda-mismatched-free
void newToFreeHost() { cudaFreeHost(new float[4]); } // expect: cuda-mismatched-free
void pinnedToFreeAsync(cudaStream_t s) { cudaFreeAsync(pinned(), s); } // expect: cuda-mismatched-free
void interior() { cudaFree(device() + 4); } // expect: cuda-mismatched-free

void stackArray() {
  float v[4];
  cudaFree(v); // expect: cuda-mismatched-free
}

void vectorStorage() {
  std::vector<float> v(4);
  cudaFree(v.data()); // expect: cuda-mismatched-free
}

void addressOfPointer() {
  float *v = device();
  cudaFree(&v); // expect: cuda-mismatched-free
}

void addressOfParameter(float *v) {
  cudaFreeHost((void **)&v); // expect: cuda-mismatched-free
}

void advanced() {
  float *v = device();
  v++;
  cudaFree(v); // expect: cuda-mismatched-free
}

void registered() {
  void *v = malloc(4096);
  cudaHostRegister(v, 4096, 0);
  cudaFreeHost(v); // expect: cuda-mismatched-free
}

void cudaArray(cudaChannelFormatDesc format) {
  cudaArray_t array;
  cudaMallocArray(&array, &format, 16, 16);
  cudaFree(array); // expect: cuda-mismatched-free
}

void driverApi() {
  void *v;
  cuMemAllocHost(&v, 64);
  free(v); // expect: cuda-mismatched-free
}

void defaultDeleter() {
  std::unique_ptr<float[]> owner(device()); // expect: cuda-mismatched-free
}

static void release(void *p) { CHECK(cudaFree(p)); }
void throughHelper() {
  release(device());
  release(pinned()); // expect: cuda-mismatched-free
}

class Staging {
  float *buffer;
public:
  Staging() { cudaHostAlloc(&buffer, 64, cudaHostAllocDefault); }
  ~Staging() { cudaFree(buffer); } // expect: cuda-mismatched-free
};

namespace global {
static double *results;
void start(int n) { cudaMallocHost((void **)&results, n * sizeof(double)); }
void finish() { free(results); } // expect: cuda-mismatched-free
}

void eachOfMany() {
  float *parts[4];
  for (int i = 0; i < 4; ++i)
    cudaMallocHost(&parts[i], 64);
  for (int i = 0; i < 4; ++i)
    cudaFree(parts[i]); // expect: cuda-mismatched-free
}

void branchesCrossed(bool pin) {
  float *v = pin ? pinned() : (float *)malloc(64);
  if (pin)
    free(v); // expect: cuda-mismatched-free
}

template <class T> void drop(T *&p) { cudaFree(&p); } // expect: cuda-mismatched-free
void addressOfReference() { float *v = device(); drop(v); }

void neverSet() {
  float *spare;
  cudaFree(spare); // expect: cuda-mismatched-free
}

void stillRegistered() {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, cudaHostRegisterDefault);
  free(h); // expect: cuda-mismatched-free
}

void neverRegistered() {
  void *h;
  cudaMallocHost(&h, 4096);
  cudaHostUnregister(h); // expect: cuda-mismatched-free
}
