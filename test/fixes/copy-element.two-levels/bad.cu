#include <cstdio>
#include <cstdlib>

#define CK(call) do { if (cudaError_t e = (call)) { puts(cudaGetErrorName(e)); exit(1); } } while (0)

__global__ void get(float **rows, float *out) { *out = rows[1][1]; }
int main() {
  float **rows, *out;
  CK(cudaMalloc(&rows, 2 * sizeof(float *)));
  CK(cudaMallocManaged(&out, sizeof(float)));
  for (int i = 0; i < 2; ++i)
    CK(cudaMalloc(&rows[i], 2 * sizeof(float)));
  for (int i = 0; i < 2; ++i)
    for (int j = 0; j < 2; ++j)
      rows[i][j] = 2 * i + j;
  get<<<1, 1>>>(rows, out);
  CK(cudaDeviceSynchronize());
  printf("%g\n", *out);
}
