// Writes past a buffer, which no CUDA call reports.
#include "program.cuh"

int main() {
  int value = 40;
  cudaMemcpyToSymbol(base, &value, sizeof value);
  int *small;
  cudaMalloc(&small, sizeof(int));
  addBase<<<1, 1>>>(small, 1);
  printAnswer();
}
