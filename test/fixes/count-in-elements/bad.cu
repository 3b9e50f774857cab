#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>

int main() {
  const size_t n = 1 << 20;
  const size_t bytes = n * sizeof(unsigned);
  unsigned *labels, *marks, label = 0, mark = 0;
  cudaMalloc(&labels, bytes);
  cudaMalloc(&marks, bytes);
  int first = cuMemsetD32((CUdeviceptr)labels, 7, n * sizeof(unsigned));
  int second = cuMemsetD32((CUdeviceptr)marks, 9, bytes);
  cudaMemcpy(&label, labels + n - 1, sizeof label, cudaMemcpyDeviceToHost);
  cudaMemcpy(&mark, marks + n - 1, sizeof mark, cudaMemcpyDeviceToHost);
  printf("%d %d %u %u\n", first, second, label, mark);
  cudaFree(labels);
  cudaFree(marks);
}

// The cases are not linked with the driver's library.
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  void *real = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemsetD32_v2");
  return ((CUresult(*)(CUdeviceptr, unsigned, size_t))real)(to, value, count);
}
