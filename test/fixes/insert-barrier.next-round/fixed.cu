#include <cstdio>

// The last warp is late, so that the race always shows.
__device__ int slowly(int value) {
  for (long long start = clock64(); threadIdx.x >= 224 && clock64() - start < 200000;) {
  }
  return value;
}

__global__ void fill(int *values, int n) {
  __shared__ int staged[256];
  for (int round = 0; round < 3; ++round) {
    staged[threadIdx.x] = round;
    __syncthreads();
    int from = slowly(n - 1 - threadIdx.x);
    values[threadIdx.x] += staged[from];
    __syncthreads();
  }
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
