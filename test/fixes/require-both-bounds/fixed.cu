#include <cstdio>

__global__ void fill(int *values, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    values[y * width + x] = y * width + x;
}

int main() {
  const int n = 800;
  int *values;
  cudaMallocManaged(&values, n * sizeof(int));
  cudaMemset(values, 0, n * sizeof(int));
  fill<<<dim3(3, 2), dim3(16, 16)>>>(values, 40, 20);
  cudaError_t launched = cudaGetLastError();
  cudaError_t finished = cudaDeviceSynchronize();
  long long sum = 0;
  for (int i = 0; i < n; ++i)
    sum += values[i];
  printf("%d %d %lld\n", launched, finished, sum);
  cudaFree(values);
}
