#include <stdio.h>

__global__ void number(int *v, int n) {
  int i = threadIdx.x;
  if (i < n)
    v[i] = i + 1;
}

int main() {
  const int n = 12, halo = 4;
  int host[n + halo] = {}, *v;
  cudaMalloc(&v, (n + halo) * sizeof(int));
  number<<<1, n + halo>>>(v, n + halo);
  cudaMemcpy(host, v, (n + halo) * sizeof(int), cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[0], host[n + halo - 1]);
  cudaFree(v);
}
