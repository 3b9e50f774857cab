#include <cstdio>

__global__ void fill(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] = i;
}

int main() {
  const int bytes = 4000, n = 1000;
  int *values;
  cudaMallocManaged(&values, bytes);
  cudaMemset(values, 0, bytes);
  fill<<<bytes / sizeof(int) / 256 + 1, 256>>>(values, bytes / sizeof(int));
  cudaError_t launched = cudaGetLastError();
  cudaError_t finished = cudaDeviceSynchronize();
  long long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  printf("%d %d %lld\n", launched, finished, sum);
  cudaFree(values);
}
