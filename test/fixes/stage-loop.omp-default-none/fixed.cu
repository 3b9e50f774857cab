#include <cstdio>
#include <cstdlib>
#include <vector>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  int n = 64;
  float *d, sum = 0;
  CK(cudaMalloc(&d, n * sizeof(float)));
  CK(cudaMemset(d, 0, n * sizeof(float)));
  std::vector<float> d_host(n > 0 ? n : 0);
  CK(cudaMemcpy(d_host.data(), d, d_host.size() * sizeof(float), cudaMemcpyDeviceToHost));
#pragma omp parallel for default(none) shared(d, n) reduction(+ : sum) shared(d_host)
  for (int i = 0; i < n; ++i)
    sum += d_host[i];
  printf("%g\n", sum);
}
