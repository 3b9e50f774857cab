#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  const int n = 64;
  int *d, h[n];
  CK(cudaMalloc(&d, sizeof h));
  CK(cudaMemset(d, 0, sizeof h));
  int source[n];
  for (int i = 0; i < n; ++i)
    source[i] = i;
#pragma omp parallel for
  for (int t = 0; t < 4; ++t) {
    CK(cudaSetDevice(0));
    for (int i = 16 * t; i < 16 * t + 16; ++i)
      d[i] = source[i];
  }
  CK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  int sum = 0;
  for (int v : h)
    sum += v;
  printf("%d\n", sum);
}
