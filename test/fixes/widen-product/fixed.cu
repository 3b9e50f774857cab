#include <cstdio>

__global__ void mark(char *rows, int width) { rows[(size_t)blockIdx.x * width] = 1; }

int main() {
  const int count = 4200, width = 1 << 20;
  char *rows, last = 0;
  cudaMalloc(&rows, sizeof(char) * count * width);
  cudaMemset(rows, 0, sizeof(char) * count * width);
  mark<<<count, 1>>>(rows, width);
  cudaMemcpy(&last, rows + sizeof(char) * (count - 1) * width, 1, cudaMemcpyDeviceToHost);
  printf("%d\n", last);
  cudaFree(rows);
}
