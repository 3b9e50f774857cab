#include <stdio.h>
int main() {
  float *in, *out;
  cudaMalloc(&in, 16 * sizeof(float));
  cudaMalloc(&out, 16 * sizeof(float));
  cudaFree(in);
  cudaFree(in);
  puts(cudaGetErrorName(cudaGetLastError()));
}
