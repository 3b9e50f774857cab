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
    {
      int d_host;
      CK(cudaMemcpy(&d_host, d, sizeof d_host, cudaMemcpyDeviceToHost));
      d_host += t;
      CK(cudaMemcpy(d, &d_host, sizeof d_host, cudaMemcpyHostToDevice));
    }
  }
  CK(cudaMemcpy(&r, d, sizeof r, cudaMemcpyDeviceToHost));
  printf("%d\n", r);
}
