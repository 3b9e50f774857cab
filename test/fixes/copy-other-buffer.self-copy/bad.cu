#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void twice(int *v) { v[threadIdx.x] *= 2; }
int main() {
  int h_v[4] = {1, 1, 1, 1}, *d_v;
  CK(cudaMalloc(&d_v, sizeof h_v));
  CK(cudaMemcpy(d_v, h_v, sizeof h_v, cudaMemcpyHostToDevice));
  twice<<<1, 4>>>(d_v);
  CK(cudaMemcpy(d_v, d_v, sizeof h_v, cudaMemcpyDeviceToHost));
  printf("%d\n", h_v[0]);
}
