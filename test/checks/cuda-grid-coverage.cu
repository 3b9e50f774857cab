// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

__global__ void ramp(float *v, int n) { int i = INDEX; if (i < n) v[i] = i; }
static void download(float *h, float *v, int n) { cudaMemcpy(h, v, n * sizeof(float), cudaMemcpyDeviceToHost); }
__global__ void oneBlock(float *v, int n) { if (threadIdx.x < n) v[threadIdx.x] = 1; }
__global__ void image(float *v, int w, int h) { int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y; if (x < w && y < h) v[y * w + x] = 1; }

// CHECK: warning: with n = 1000, no thread of 3 blocks of 256 writes element 768 of 'v'
void roundedDown(float *h) { float *v = buffer(1000); ramp<<<1000 / 256, 256>>>(v, 1000); download(h, v, 1000); } // expect: cuda-grid-coverage
void smallerBlock(float *h, int n) { float *v = buffer(n); ramp<<<blocks(n), 128>>>(v, n); download(h, v, n); } // expect: cuda-grid-coverage
void tooFewThreads(float *h, float *v) { oneBlock<<<1, 64>>>(v, 100); download(h, v, 100); } // expect: cuda-grid-coverage
void oneAxis(float *h, float *v) { image<<<4, 16>>>(v, 64, 8); download(h, v, 512); } // expect: cuda-grid-coverage
float readInPlace() { float *v; cudaMallocManaged(&v, 400); ramp<<<1, 64>>>(v, 100); cudaDeviceSynchronize(); return v[99]; } // expect: cuda-grid-coverage
int main(int, char **argv) { int n = atoi(argv[1]); float *v = buffer(n); ramp<<<n / 256, 256>>>(v, n); download(new float[n], v, n); } // expect: cuda-grid-coverage
