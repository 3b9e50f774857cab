#include <cstdio>
#include <cstdlib>
int main() {
  // A second registration of the same pages fails unless the first has ended.
  for (int round = 0; round < 2; ++round) {
    float *staging = (float *)malloc(4096);
    cudaHostRegister(staging, 4096, cudaHostRegisterDefault);
    cudaFreeHost(staging);
  }
  puts(cudaGetErrorName(cudaGetLastError()));
}
