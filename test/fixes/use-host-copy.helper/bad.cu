#include <stdio.h>
__global__ void add(int *a, const int *b) { a[threadIdx.x] += b[threadIdx.x]; }
static void ramp(int *v, int n) {
  for (int i = 0; i < n; ++i)
    v[i] = i;
}
int main() {
  int a[32] = {}, b[32] = {}, *deviceA, *deviceB;
  cudaMalloc(&deviceA, sizeof a);
  cudaMalloc(&deviceB, sizeof b);
  ramp(deviceA, 32);
  auto fill = [&] {
    for (int i = 0; i < 32; ++i)
      deviceB[i] = 100;
  };
  fill();
  cudaMemcpy(deviceA, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(deviceB, b, sizeof b, cudaMemcpyHostToDevice);
  add<<<1, 32>>>(deviceA, deviceB);
  cudaMemcpy(a, deviceA, sizeof a, cudaMemcpyDeviceToHost);
  printf("%d\n", a[5]);
}
