#include <stdio.h>
__global__ void answer(int *out) {
  long long start = clock64();
  while (clock64() - start < 10000000) {
  }
  *out = 42;
}
int main() {
  int *out;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&out, sizeof(int));
  answer<<<1, 1, 0, stream>>>(out);
  cudaStreamDestroy(stream);
  printf("%d\n", *out);
}
