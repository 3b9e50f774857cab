// RUN: %{expect} %s --driver-only
#include "Inputs/kernels.h"

char *widenedFirst() { int side = 2000; return buffer<char>((size_t)side * side * side); }
char *given(int w, int h, int d) { return buffer<char>(w * h * d); }
__global__ void heads(char *m, int rows, int width) { int row = INDEX; if (row < rows) m[row * width] = 0; }
void fits(char *m) { heads<<<1 << 20, 256>>>(m, 1 << 10, 4096); }
__global__ void hashed(char *m) { m[INDEX * 2654435761u % 1024] = 0; m[INDEX * 40503u * 40503u >> 22] = 0; }
void hashes(char *m) { hashed<<<64, 256>>>(m); }
__global__ void above(char *m, int w) { m[blockIdx.x * w + (threadIdx.x - 1) * w + w] = 0; }
void negativeStep(char *m) { above<<<8, 8>>>(m, 100); }
