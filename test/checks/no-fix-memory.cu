// RUN: %{expect} %s --no-fix
// RUN: cp %s %t.cu
// RUN: not cuda-tidy --config-file=%S/Inputs/default.yaml --fix --fix-notes %t.cu -- -I%S
// RUN: diff %s %t.cu
#include "Inputs/common.h"

static float *device() { float *p; cudaMalloc(&p, 64); return p; }

void whichSizeIsRight(const float *h) { cudaMemcpy(device(), h, 128, cudaMemcpyHostToDevice); } // expect: cuda-buffer-size
void interior() { cudaFree(device() + 4); } // expect: cuda-mismatched-free
void noByteGivesIt(float *v) { cudaMemset(v, 1.0f, 64); } // expect: cuda-memset-value

void usedAfterFree() {
  float *v = device();
  cudaFree(v);
  fill<<<1, 16>>>(v, 16); // expect: cuda-use-after-free
}

void sizeUnknown() {
  float *v;
  fill<<<1, 16>>>(v, 16); // expect: cuda-lost-allocation
}

// The helper is right for its other caller.
static void release(void *p) { cudaFree(p); }
void sharedHelper() {
  float *pinned;
  cudaMallocHost(&pinned, 64);
  release(device());
  release(pinned); // expect: cuda-mismatched-free
}

static void upload(float *to, const float *from) {
  cudaMemcpy(to, from, 64, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}
void sharedKind() {
  float h[16] = {};
  upload(device(), h);
  upload(h, device());
}

// A copy would lose the kernel's write.
__global__ void produce(int &result) { result = 1; }
int writtenThroughReference() {
  int result = 0;
  produce<<<1, 1>>>(result); // expect: cuda-host-pointer-to-device
  return result;
}

struct Counter {
  int hits = 0;
  void run() { forEach<<<1, 1>>>([this] __device__(int) { ++hits; }); } // expect: cuda-host-pointer-to-device
};
void writtenThroughThis() { Counter c; c.run(); }

// Someone else releases the memory with free.
float *escapes() {
  float *v = (float *)malloc(64);
  fill<<<1, 16>>>(v, 16); // expect: cuda-host-pointer-to-device
  cudaDeviceSynchronize();
  return v;
}

// One caller has no pointer for a reference to bind to.
static void reserve(float *v) { cudaMalloc(&v, 64); } // expect: cuda-lost-allocation
void temporaryArgument() {
  float *v = nullptr;
  reserve(v);
  reserve(nullptr);
  fill<<<1, 16>>>(v, 16);
}

// Deleting the argument would delete both releases.
#define RUN_AND_TEST(call) { call; if ((call) != cudaSuccess) abort(); }
void releasedTwiceByOneMacro() {
  float *d;
  cudaMalloc(&d, 16);
  RUN_AND_TEST(cudaFree(d)) // expect: cuda-use-after-free
}
