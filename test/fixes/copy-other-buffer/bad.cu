#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void twice(int *v) { v[threadIdx.x] *= 2; }
int main() {
  int init[4] = {1, 1, 1, 1}, *h_v = (int *)malloc(sizeof init), *d_v;
  CK(cudaMalloc(&d_v, sizeof init));
  CK(cudaMemcpy(h_v, init, sizeof init, cudaMemcpyHostToDevice));
  twice<<<1, 4>>>(d_v);
  CK(cudaMemcpy(h_v, d_v, sizeof init, cudaMemcpyDeviceToHost));
  printf("%d\n", h_v[0]);
}
