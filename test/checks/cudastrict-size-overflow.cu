// RUN: %{expect} %s --driver-only --checks=cudastrict-size-overflow
#include "Inputs/kernels.h"

float *batch(int n, int w, int h) { return buffer(n * w * h); } // expect: cudastrict-size-overflow
__global__ void plane(float *v, int n, int w, int h) { v[n * w * h + threadIdx.x] = 0; } // expect: cudastrict-size-overflow
__global__ void counted(float *v, int n) {}
void narrowed(float *v, size_t n) { counted<<<1, 1>>>(v, n); } // expect: cudastrict-size-overflow

struct Model { int weights; float *gradients; };
void describe(Model &m, size_t total) { m.weights = total; } // expect: cudastrict-size-overflow
void train(Model &m) { cudaMalloc(&m.gradients, m.weights * sizeof(float)); }
