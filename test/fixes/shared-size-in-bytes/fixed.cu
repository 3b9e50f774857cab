#include <cstdio>

__global__ void fill(int *values, int n) {
  extern __shared__ int staged[];
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    staged[i] = i;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    values[i] = staged[n - 1 - i];
}

int main() {
  const int n = 8000;
  int *values;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  fill<<<1, 256, n * sizeof(int)>>>(values, n);
  cudaError_t launched = cudaGetLastError();
  cudaError_t finished = cudaDeviceSynchronize();
  long long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  printf("%d %d %lld\n", launched, finished, sum);
  cudaFree(values);
}
