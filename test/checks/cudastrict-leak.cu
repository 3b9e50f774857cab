// RUN: %{expect} %s --checks=cudastrict-leak
#include "Inputs/common.h"

void neverFreed(float *h) {
  float *v;
  cudaMalloc(&v, 64); // expect: cudastrict-leak
  fill<<<1, 16>>>(v, 16);
  cudaMemcpy(h, v, 64, cudaMemcpyDeviceToHost);
}

void oneOfTwo() {
  float *in, *out;
  CHECK(cudaMalloc(&in, 64));
  CHECK(cudaMalloc(&out, 64)); // expect: cudastrict-leak
  step<<<1, 16>>>(in, out, 16);
  CHECK(cudaFree(in));
}

void family(cudaStream_t s) {
  float *a, *b, *c;
  cudaMallocHost(&a, 64); // expect: cudastrict-leak
  cudaMallocManaged(&b, 64); // expect: cudastrict-leak
  cudaMallocAsync(&c, 64, s); // expect: cudastrict-leak
}

void overwritten() {
  float *v;
  cudaMalloc(&v, 64); // expect: cudastrict-leak
  cudaMalloc(&v, 128);
  cudaFree(v);
}

void eachRound(int rounds) {
  for (int r = 0; r < rounds; ++r) {
    float *v;
    cudaMalloc(&v, 64); // expect: cudastrict-leak
    fill<<<1, 16>>>(v, 16);
  }
}

static float *device() { float *p; cudaMalloc(&p, 64); return p; }
void fromHelper() {
  float *v = device(); // expect: cudastrict-leak
  fill<<<1, 16>>>(v, 16);
}

struct Scratch {
  float *cells;
  void setUp() {
    cudaMalloc(&cells, 64); // expect: cudastrict-leak
    cudaMalloc(&cells, 128);
  }
};

void swappedInALoop(int rounds) {
  float *front, *back;
  cudaMalloc(&front, 64);
  cudaMalloc(&back, 64); // expect: cudastrict-leak
  for (int r = 0; r < rounds; ++r) { step<<<1, 16>>>(front, back, 16); float *t = front; front = back; back = t; }
  cudaFree(front);
}

__global__ void unseenKernel(float *v);
void givenToAKernel() {
  float *d;
  cudaMalloc(&d, 64); // expect: cudastrict-leak
  unseenKernel<<<1, 16>>>(d);
}

void handles(const cudaResourceDesc *resource, const cudaTextureDesc *sampling) {
  cudaStream_t s;
  cudaEvent_t e;
  cudaTextureObject_t t;
  cudaStreamCreate(&s); // expect: cudastrict-leak
  cudaEventCreate(&e); // expect: cudastrict-leak
  cudaCreateTextureObject(&t, resource, sampling, nullptr); // expect: cudastrict-leak
  cudaEventRecord(e, s);
}
