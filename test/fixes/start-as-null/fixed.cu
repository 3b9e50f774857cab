#include <stdio.h>
#include <stdlib.h>

#define CHECK(call) do { if (cudaError_t status = (call)) { puts(cudaGetErrorName(status)); exit(1); } } while (0)

// Leaves something other than zeros on the stack.
static void useSomeStack() {
  volatile long scratch[64];
  for (int i = 0; i < 64; ++i) scratch[i] = 0x5550 + i;
}

static void work() {
  float *values, *spare = nullptr;
  CHECK(cudaMalloc(&values, 64));
  CHECK(cudaFree(values));
  CHECK(cudaFree(spare));
}

static void workDeeper() {
  volatile long margin[8] = {};
  work();
  (void)margin;
}

int main() {
  useSomeStack();
  workDeeper();
  puts("done");
}
