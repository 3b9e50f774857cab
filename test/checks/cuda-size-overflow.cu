// RUN: %{expect} %s --driver-only | FileCheck %s
#include "Inputs/kernels.h"

// CHECK: warning: 4000000 * 2000 is 8000000000, which does not fit the 'int' that it is computed in
char *cube() { int side = 2000; return buffer<char>(side * side * side); } // expect: cuda-size-overflow
void wrapsQuietly(char *v) { unsigned rows = 70000, columns = 70000; cudaMemset(v, 0, rows * columns); } // expect: cuda-size-overflow
__global__ void heads(char *m, int rows, int width) { int row = INDEX; if (row < rows) m[row * width] = 0; } // expect: cuda-size-overflow
void inKernel(char *m) { heads<<<blocks(1 << 20), 256>>>(m, 1 << 20, 4096); }
