#include <stdio.h>
#include <stdlib.h>

// Keeps a kernel busy long enough for other work to get ahead of it.
__device__ void linger() { for (long long start = clock64(); clock64() - start < 200000000;) {} }

__global__ void produce(int *v) {
  linger();
  *v = 21;
}

int main() {
  int *v;
  cudaMallocHost(&v, sizeof(int));
  *v = 0;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  produce<<<1, 1, 0, stream>>>(v);
  cudaStreamDestroy(stream);
  cudaDeviceSynchronize();
  printf("%d\n", *v);
}
