#include <cstdio>
#include <cstdlib>
#include <cstring>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void count(int *bins, size_t n) { atomicAdd(&bins[n - 1], 1); }
int main() {
  const size_t n = 1 << 29;
  int *bins, last;
  cudaStream_t stream;
  CK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CK(cudaMalloc(&bins, n * sizeof(int)));
  memset(bins, 0, n * sizeof(int));
  count<<<1, 32, 0, stream>>>(bins, n);
  CK(cudaDeviceSynchronize());
  CK(cudaMemcpy(&last, bins + n - 1, sizeof last, cudaMemcpyDeviceToHost));
  printf("%d\n", last);
}
