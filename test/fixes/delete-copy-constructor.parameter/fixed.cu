#include <stdio.h>
struct Cell {
  int *value = nullptr;
  ~Cell();
  Cell() = default;
  Cell(const Cell &) = delete;
  Cell &operator=(const Cell &) = delete;
};
Cell::~Cell() { cudaFree(value); }
__global__ void set(int *value) { *value = 7; }
static void fill(const Cell &target) { set<<<1, 1>>>(target.value); }
int main() {
  Cell cell;
  cudaMalloc(&cell.value, sizeof(int));
  fill(cell);
  int seen = 0;
  cudaMemcpy(&seen, cell.value, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d\n", seen);
}
