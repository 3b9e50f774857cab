#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void set(int *v) { *v = 5; }
static int *upload() {
  int *h = (int *)calloc(4, sizeof(int)), *d;
  CK(cudaMalloc(&d, 4 * sizeof(int)));
  CK(cudaMemcpy(d, h, 4 * sizeof(int), cudaMemcpyHostToDevice));
  free(h);
  return d;
}
int main() {
  int *d = upload(), r;
  set<<<1, 1>>>(d);
  CK(cudaMemcpy(&r, d, 4, cudaMemcpyDeviceToHost));
  printf("%d\n", r);
}
