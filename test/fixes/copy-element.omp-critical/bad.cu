#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

int main() {
  int *d, r;
  CK(cudaMalloc(&d, sizeof(int)));
  CK(cudaMemset(d, 0, sizeof(int)));
#pragma omp parallel for
  for (int t = 0; t < 4; ++t) {
    CK(cudaSetDevice(0));
#pragma omp critical
    *d += t;
  }
  CK(cudaMemcpy(&r, d, sizeof r, cudaMemcpyDeviceToHost));
  printf("%d\n", r);
}
