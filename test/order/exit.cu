// A global's destructor runs after CUDA has shut down, unless its constructor has started CUDA.
// RUN: not cuda-tidy --checks='-*,cuda-call-at-exit' %s --
// RUN: cuda-tidy --checks='-*,cuda-call-at-exit' %s -- -DSTARTS_CUDA
// RUN: %if gpu %{ nvcc %s -o %t && not %t && nvcc -DSTARTS_CUDA %s -o %t && %t %}
#include <stdlib.h>

struct Table {
  int *cells;
#ifdef STARTS_CUDA
  Table() { cudaFree(nullptr); }
#endif
  ~Table() {
    if (cudaFree(cells) != cudaSuccess)
      _Exit(1);
  }
} table;

int main() { cudaMalloc(&table.cells, 4); }
