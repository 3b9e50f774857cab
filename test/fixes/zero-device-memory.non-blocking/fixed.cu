#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) do { if (cudaError_t status = (call)) { puts(cudaGetErrorName(status)); exit(1); } } while (0)

// Leaves something other than zeros for the next allocation.
static void useSomeMemory() {
  void *keeper, *block;
  cudaMalloc(&keeper, 256);
  cudaMalloc(&block, 1 << 16);
  cudaMemset(block, 0x11, 1 << 16);
  cudaFree(block);
}

__global__ void accumulate(int *sums) { sums[threadIdx.x] += threadIdx.x; }

int main() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  useSomeMemory();
  int *sums, h[8];
  CHECK(cudaMalloc((void **)&sums, sizeof h));
  CHECK(cudaMemsetAsync(sums, 0, sizeof h, stream));
  accumulate<<<1, 8, 0, stream>>>(sums);
  CHECK(cudaMemcpyAsync(h, sums, sizeof h, cudaMemcpyDeviceToHost, stream));
  printf("%d\n", h[7]);
}
