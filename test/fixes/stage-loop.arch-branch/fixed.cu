#include <cstdio>
#include <cstdlib>
#include <cmath>
#include <vector>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

static float hostScale = 2;
__constant__ float deviceScale;
__host__ __device__ inline float scaled(float x) {
#ifdef __CUDA_ARCH__
  return x * deviceScale;
#else
  return x * hostScale;
#endif
}
int main() {
  const int n = 64;
  float *d, r;
  CK(cudaMalloc(&d, n * sizeof(float)));
  std::vector<float> d_host(n);
  for (int i = 0; i < n; ++i)
    d_host[i] = scaled(i);
  CK(cudaMemcpy(d, d_host.data(), d_host.size() * sizeof(float), cudaMemcpyHostToDevice));
  CK(cudaMemcpyToSymbol(deviceScale, &hostScale, sizeof(float)));
  CK(cudaMemcpy(&r, d + 3, sizeof r, cudaMemcpyDeviceToHost));
  printf("%g\n", r);
}
