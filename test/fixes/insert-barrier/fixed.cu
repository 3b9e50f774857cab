#include <cstdio>

// The last warp is late, so that the race always shows.
__device__ int slowly(int value) {
  for (long long start = clock64(); threadIdx.x >= 224 && clock64() - start < 200000;) {
  }
  return value;
}

__global__ void fill(int *values, int n) {
  __shared__ int staged[256];
  staged[threadIdx.x] = -1;
  __syncthreads();
  staged[threadIdx.x] = slowly(threadIdx.x);
  __syncthreads();
  values[threadIdx.x] = staged[n - 1 - threadIdx.x];
}

int main() {
  const int n = 256;
  int *values;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  fill<<<1, 256>>>(values, n);
  cudaError_t launched = cudaGetLastError();
  cudaError_t finished = cudaDeviceSynchronize();
  long long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  printf("%d %d %lld\n", launched, finished, sum);
  cudaFree(values);
}
