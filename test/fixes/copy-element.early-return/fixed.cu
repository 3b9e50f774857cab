#include <stdio.h>

__global__ void number(int *v) { v[threadIdx.x] = threadIdx.x; }

static int *cells;

// What the loop wrote before it returns must reach the device.
static int clearUpTo(int key, int n) {
  for (int i = 0; i < n; ++i) {
    int cellsHost;
    cudaMemcpy(&cellsHost, &cells[i], sizeof cellsHost, cudaMemcpyDefault);
    if (cellsHost == key)
      return i;
    int cellsHost2 = -1;
    cudaMemcpy(&cells[i], &cellsHost2, sizeof cellsHost2, cudaMemcpyDefault);
  }
  return -1;
}

int main() {
  int host[4];
  cudaMalloc(&cells, sizeof host);
  number<<<1, 4>>>(cells);
  int at = clearUpTo(2, 4);
  cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d: %d %d %d\n", at, host[0], host[1], host[2]);
}
