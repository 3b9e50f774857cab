#include <cstdio>

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i;
}

static void fillSome(int *values, int n) {
  int blocks = (n + 255) / 256;
  if (blocks > 0)
    fill<<<blocks, 256>>>(values, n);
}

int main() {
  const int n = 1000;
  int *values;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  fillSome(values, 0);
  cudaError_t launched = cudaGetLastError();
  cudaError_t finished = cudaDeviceSynchronize();
  long long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  printf("%d %d %lld\n", launched, finished, sum);
  cudaFree(values);
}
