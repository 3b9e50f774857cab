// A function whose declaration has a type from a missing header is still checked, and
// nothing is concluded from that type or from its values.
// RUN: source %{root}/test/integration/Inputs/scratch.sh && cp %s types.cu
// RUN: exits 1 cuda-tidy --allow-partial types.cu | FileCheck %s --implicit-check-not=warning: --implicit-check-not='= --fix'

#include <vendor/grid.h>

float byValue(vendor::Grid grid) {
  float *values;
  cudaMalloc(&values, sizeof(float));
  // CHECK: types.cu:[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-device-pointer-dereference]
  return *values;
}

vendor::Result byReference(const vendor::Grid &grid) {
  float *values;
  cudaMalloc(&values, sizeof(float) * grid.size());
  // CHECK: types.cu:[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-device-pointer-dereference]
  values[0] = 1;
  return {};
}

struct Solver : vendor::Solver {
  void step(vendor::Grid) override;
};
void Solver::step(vendor::Grid) {
  float *values;
  cudaMalloc(&values, sizeof(float));
  // CHECK: types.cu:[[@LINE+1]]:{{.*}} warning: {{.*}} [cuda-mismatched-free]
  free(values);
}

__global__ void fill(vendor::Cell *cells, float *values);

float correct(vendor::Cell *cells, vendor::Grid grid, int count) {
  float *values, *copy, first;
  cudaMalloc(&values, count * sizeof(*cells));
  cudaMalloc(&copy, count * sizeof(float));
  cudaMemcpy(values, cells, count * sizeof(*cells), cudaMemcpyHostToDevice);
  fill<<<1, 1>>>(cells, copy);
  cudaMemcpy(&first, copy, sizeof first, cudaMemcpyDeviceToHost);
  values = grid.mirror(values);
  grid.mirrorInPlace(&copy);
  return first + *values + *copy;
}
