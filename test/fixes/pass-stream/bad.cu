#include <stdio.h>
#include <stdlib.h>

// Keeps a kernel busy long enough for other work to get ahead of it.
__device__ void linger() { for (long long start = clock64(); clock64() - start < 200000000;) {} }

__global__ void produce(int *v) {
  linger();
  *v = 21;
}
__global__ void twice(int *v) { *v *= 2; }

// Loading a kernel at its first launch would wait for the device.
static int *prepare() {
  int *v;
  cudaMalloc(&v, sizeof(int));
  cudaMemset(v, 0, sizeof(int));
  twice<<<1, 1>>>(v);
  cudaDeviceSynchronize();
  return v;
}

static void show(const int *v) {
  int h;
  cudaDeviceSynchronize();
  cudaMemcpy(&h, v, sizeof h, cudaMemcpyDeviceToHost);
  printf("%d\n", h);
}

int main() {
  int *v = prepare();
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  produce<<<1, 1, 0, stream>>>(v);
  twice<<<1, 1>>>(v);
  show(v);
}
