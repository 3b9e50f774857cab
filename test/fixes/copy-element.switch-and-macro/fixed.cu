#include <stdio.h>
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

int main(int argc, char **) {
  int *cells, table[3] = {70, 80, 90};
  cudaMalloc(&cells, 3 * sizeof(int));
  cudaMemset(cells, 0, 3 * sizeof(int));
  switch (argc) {
  case 1: {
    int cellsHost = 2; // A later label jumps past this line.
    cudaMemcpy(&cells[0], &cellsHost, sizeof cellsHost, cudaMemcpyHostToDevice);
  }
    break;
  case 2:
    break;
  }
  // The index changes before the new value could be stored.
  int at = 0;
  auto updateCells = [&] {
    int cellsHost2;
    cudaMemcpy(&cellsHost2, &cells[at], sizeof cellsHost2, cudaMemcpyDeviceToHost);
    auto cellsResult = cellsHost2++;
    cudaMemcpy(&cells[at], &cellsHost2, sizeof cellsHost2, cudaMemcpyHostToDevice);
    return cellsResult;
  };
  at = updateCells();
  auto readCells = [&] {
    int cellsHost3;
    cudaMemcpy(&cellsHost3, &cells[1], sizeof cellsHost3, cudaMemcpyDeviceToHost);
    return cellsHost3;
  };
  int picked = argc > 0 ? table[readCells()] : 0;
  auto readCells2 = [&] {
    int cellsHost4;
    cudaMemcpy(&cellsHost4, &cells[0], sizeof cellsHost4, cudaMemcpyDeviceToHost);
    return cellsHost4;
  };
  printf("%d %d %d\n", at, picked, LARGER(readCells2(), 1));
}
