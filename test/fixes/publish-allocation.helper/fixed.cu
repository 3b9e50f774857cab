#include <stdio.h>
#include <stdlib.h>

template <class T> bool reserve(T *&buffer, int n) {
  cudaFree(buffer);
  return cudaMalloc(&buffer, n * sizeof(T)) == cudaSuccess;
}

__device__ int *stack;
__device__ int top;

__global__ void push(int n) {
  for (int i = 0; i < n; ++i)
    top += stack[i] = i;
}

int main() {
  auto allocateStack = [&] {
    int *stackStorage = NULL;
    cudaMemcpyFromSymbol(&stackStorage, stack, sizeof(stackStorage));
    auto stackResult = reserve(stackStorage, 2);
    cudaMemcpyToSymbol(stack, &stackStorage, sizeof(stackStorage));
    return stackResult;
  };
  if (!allocateStack())
    return 2;
  int *stackStorage2 = NULL;
  cudaMemcpyFromSymbol(&stackStorage2, stack, sizeof(stackStorage2));
  reserve(stackStorage2, 4);
  cudaMemcpyToSymbol(stack, &stackStorage2, sizeof(stackStorage2));
  push<<<1, 1>>>(4);
  int seen = 0;
  cudaMemcpyFromSymbol(&seen, top, sizeof seen);
  printf("%d\n", seen);
}
