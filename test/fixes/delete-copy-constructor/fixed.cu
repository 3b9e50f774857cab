#include <stdio.h>
struct Cell {
  int *value;
  Cell() { cudaMalloc(&value, sizeof(int)); }
  ~Cell() { cudaFree(value); }
  Cell(const Cell &) = delete;
  Cell &operator=(const Cell &) = delete;
};
__global__ void set(int *value) { *value = 7; }
int main() {
  Cell cell;
  {
    const Cell &target = cell;
    set<<<1, 1>>>(target.value);
  }
  int seen = 0;
  cudaMemcpy(&seen, cell.value, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
}
