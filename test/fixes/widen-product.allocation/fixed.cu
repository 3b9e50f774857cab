#include <cstdio>

int main() {
  int side = 1300;
  size_t bytes = (size_t)side * side * side;
  char *volume = nullptr;
  printf("%d\n", cudaMalloc(&volume, bytes));
  cudaFree(volume);
}
