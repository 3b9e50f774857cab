#include "grid.h"
#include <cuda_runtime.h>

void allocate(Grid &grid, int count) { cudaMalloc((void **)&grid.cells, count * sizeof(float)); }
