// The fix must also work with -DNDEBUG.
#include <cstdio>
#include <cstdlib>
#include <cassert>

#define CUDA_ASSERT(call) assert((call) == cudaSuccess)
__global__ void set(int *v) { *v = 5; }
int main() {
  int *d;
  cudaMalloc(&d, sizeof(int));
  set<<<1, 1>>>(d);
  CUDA_ASSERT(cudaGetLastError());
  printf("%d\n", *d);
}
