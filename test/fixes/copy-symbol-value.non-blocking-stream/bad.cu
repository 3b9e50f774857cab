#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__device__ int hits;
__global__ void count() {
  long long t = clock64();
  while (clock64() - t < 100000000) {
  }
  atomicAdd(&hits, 1);
}
int main() {
  cudaStream_t s;
  CK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
  count<<<1, 32, 0, s>>>();
  printf("%d\n", hits);
}
