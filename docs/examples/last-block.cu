// Squares n numbers. The guard lets one thread too many through.
#include <cstdio>
#include <cstdlib>

__global__ void square(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n)
    v[i] *= v[i];
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1000;
  float *v;
  cudaMallocManaged(&v, n * sizeof(float));
  for (int i = 0; i < n; ++i)
    v[i] = i;
  square<<<(n + 255) / 256, 256>>>(v, n);
  cudaDeviceSynchronize();
  printf("%g\n", v[n - 1]);
  cudaFree(v);
}
