#include <stdio.h>
struct Cell {
  int *value;
  Cell() { cudaMalloc(&value, sizeof(int)); }
  ~Cell() { cudaFree(value); }
};
__global__ void set(int *value) { *value = 7; }
int main() {
  Cell cell;
  {
    Cell target = cell;
    set<<<1, 1>>>(target.value);
  }
  int seen = 0;
  cudaMemcpy(&seen, cell.value, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
}
