#include <stdio.h>
#include <stdlib.h>
__global__ void relay(int *scratch, int *out) {
  long long start = clock64();
  while (clock64() - start < 10000000) {
  }
  *scratch = 5;
  *out = *scratch;
}
int main() {
  int *scratch, *out, seen = 0;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaMalloc(&out, sizeof(int));
  cudaMallocAsync(&scratch, sizeof(int), stream);
  relay<<<1, 1, 0, stream>>>(scratch, out);
  // For memory from a pool, cudaFree does not wait for the kernel.
  cudaStreamSynchronize(stream);
  cudaFree(scratch);
  cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
  cudaFree(out);
}
