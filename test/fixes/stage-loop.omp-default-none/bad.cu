#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  int n = 64;
  float *d, sum = 0;
  CK(cudaMalloc(&d, n * sizeof(float)));
  CK(cudaMemset(d, 0, n * sizeof(float)));
#pragma omp parallel for default(none) shared(d, n) reduction(+ : sum)
  for (int i = 0; i < n; ++i)
    sum += d[i];
  printf("%g\n", sum);
}
