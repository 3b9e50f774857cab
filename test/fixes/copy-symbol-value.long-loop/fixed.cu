#include <stdio.h>
__constant__ int taps[256];
__global__ void filter(int *out) { *out = taps[50] + taps[200]; }
int main() {
  int *out, seen = 0;
  cudaMalloc(&out, sizeof(int));
  decltype(taps) tapsHost;
  cudaMemcpyFromSymbol(&tapsHost, taps, sizeof(tapsHost));
  for (int i = 0; i < 256; ++i)
    tapsHost[i] = 2 * i;
  cudaMemcpyToSymbol(taps, &tapsHost, sizeof(tapsHost));
  filter<<<1, 1>>>(out);
  cudaMemcpy(&seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
}
