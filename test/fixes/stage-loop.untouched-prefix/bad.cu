#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void slow(int *v) {
  long long t = clock64();
  while (clock64() - t < 1000000) {
  }
  v[threadIdx.x] = 1;
}
int main() {
  const int n = 32;
  int *d, h[2 * n], next[n];
  cudaStream_t s;
  CK(cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking));
  CK(cudaMalloc(&d, sizeof h));
  for (int i = 0; i < n; ++i)
    next[i] = 7;
  slow<<<1, n, 0, s>>>(d);
  for (int i = 0; i < n; ++i)
    d[n + i] = next[i];
  CK(cudaDeviceSynchronize());
  CK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  printf("%d %d\n", h[0], h[n]);
}
