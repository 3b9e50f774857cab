#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void twice(float *v) { v[threadIdx.x] *= 2; }
int main() {
  const int n = 64;
  float h_v[n] = {}, *d_v;
  CK(cudaMalloc(&d_v, sizeof h_v));
  for (int i = 0; i < n; ++i)
    h_v[i] = 1;
  CK(cudaMemcpy(d_v, h_v, sizeof h_v, cudaMemcpyHostToDevice));
  twice<<<1, n>>>(d_v);
  CK(cudaMemcpy(h_v, d_v, sizeof h_v, cudaMemcpyDeviceToHost));
  printf("%g\n", h_v[0]);
}
