#include <cstdio>
#include <cstdlib>
#include <vector>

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
    std::vector<int> d_host(16);
    for (int i = 16 * t; i < 16 * t + 16; ++i)
      d_host[i - 16 * t] = source[i];
    CK(cudaMemcpy(d + 16 * t, d_host.data(), d_host.size() * sizeof(int), cudaMemcpyHostToDevice));
  }
  CK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost));
  int sum = 0;
  for (int v : h)
    sum += v;
  printf("%d\n", sum);
}
