#include "grid.h"

void step(const float *start, int count) {
  Grid mine;
  allocate(mine, count);
  cudaMemcpy(mine.cells, start, count * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(mine.cells);
}
