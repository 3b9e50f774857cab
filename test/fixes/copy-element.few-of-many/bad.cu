#include <stdio.h>
__global__ void number(int *v) { v[blockIdx.x * 1000 + threadIdx.x] = blockIdx.x * 1000 + threadIdx.x; }
int main() {
  int *v, count = 0;
  cudaMalloc(&v, 3000 * sizeof(int));
  number<<<3, 1000>>>(v);
  for (int i = 0; i < 3; ++i) printf("%d\n", v[1000 * i]);
  for (int i = 0; i < 8 && v[i] < 3; ++i)
    ++count;
  printf("%d\n", count);
}
