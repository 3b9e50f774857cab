#include <stdio.h>
__global__ void number(int *v) { v[blockIdx.x * 1000 + threadIdx.x] = blockIdx.x * 1000 + threadIdx.x; }
int main() {
  int *v, count = 0;
  cudaMalloc(&v, 3000 * sizeof(int));
  number<<<3, 1000>>>(v);
  for (int i = 0; i < 3; ++i) {
    int v_host;
    cudaMemcpy(&v_host, &v[1000 * i], sizeof v_host, cudaMemcpyDeviceToHost);
    printf("%d\n", v_host);
  }
  auto read_v = [&](const void *v_place) {
    int v_host2;
    cudaMemcpy(&v_host2, v_place, sizeof v_host2, cudaMemcpyDeviceToHost);
    return v_host2;
  };
  for (int i = 0; i < 8 && read_v(&v[i]) < 3; ++i)
    ++count;
  printf("%d\n", count);
}
