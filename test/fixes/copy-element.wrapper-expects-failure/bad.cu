#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

static void expectError(cudaError_t e) {
  if (e == cudaSuccess) {
    puts("expected a failure");
    exit(1);
  }
  cudaGetLastError();
}
__global__ void set(int *v) { *v = 5; }
int main() {
  int *d, *huge;
  CK(cudaMalloc(&d, sizeof(int)));
  set<<<1, 1>>>(d);
  expectError(cudaMalloc(&huge, size_t(1) << 60));
  printf("%d\n", *d);
}
