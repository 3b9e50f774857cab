// RUN: %{expect} %s --driver-only --checks=cudastrict-size-overflow
#include "Inputs/kernels.h"

float *twoFactors(int w, int h) { return buffer(3 * w * h); }
float *widenedFirst(int n, int w, int h) { return buffer(size_t(n) * w * h); }
__global__ void counted(float *v, int n) {}
void onPurpose(float *v, size_t n) { counted<<<1, 1>>>(v, (int)n); counted<<<1, 1>>>(v, n % 100); }
void smallCounts(float *v, size_t n) {
  int tested = (int)n, rest = n % 100;
  cudaMemset(v, 0, tested * sizeof(float));
  cudaMemset(v, 0, rest * sizeof(float));
}
