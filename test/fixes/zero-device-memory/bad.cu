#include <stdio.h>
#include <stdlib.h>

// Leaves something other than zeros for the next allocation.
static void useSomeMemory() {
  void *keeper, *block;
  cudaMalloc(&keeper, 256);
  cudaMalloc(&block, 1 << 16);
  cudaMemset(block, 0x11, 1 << 16);
  cudaFree(block);
}

__global__ void count(int *total) { atomicAdd(total, 1); }

int main() {
  useSomeMemory();
  int *total, h;
  cudaMalloc(&total, sizeof(int));
  count<<<1, 32>>>(total);
  cudaMemcpy(&h, total, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
}
