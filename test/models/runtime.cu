// Arrays, IPC and graphics pointers, the driver's fills, and the shapes of byte counts.
// REQUIRES: toolkit
// RUN: %{expect} %s --driver-only
#include <cuda.h>

void arrays(cudaArray_t array, const float *host) {
  cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 1, cudaMemcpyHostToDevice);
  cudaMemcpy(array, host, 16, cudaMemcpyHostToDevice); // expect: cuda-memcpy-direction
}

void ipc(cudaIpcMemHandle_t shared) {
  void *closed, *freed;
  cudaIpcOpenMemHandle(&closed, shared, cudaIpcMemLazyEnablePeerAccess);
  cudaIpcOpenMemHandle(&freed, shared, cudaIpcMemLazyEnablePeerAccess);
  cudaMemset(closed, 0, 4);
  cudaIpcCloseMemHandle(closed);
  cudaMemset(closed, 0, 4); // expect: cuda-use-after-free
  cudaFree(freed);          // expect: cuda-mismatched-free
}

void graphics(cudaGraphicsResource_t resource) {
  float *vertices;
  cudaGraphicsResourceGetMappedPointer((void **)&vertices, nullptr, resource);
  cudaMemset(vertices, 0, sizeof(float));
  vertices[0] = 1; // expect: cuda-device-pointer-dereference
}

void words(size_t n) {
  CUdeviceptr p;
  cuMemAlloc(&p, n * sizeof(int));
  cuMemsetD32(p, 1, n);
  cuMemsetD16(p, 1, n * sizeof(short));
  cuMemsetD32(p, 1, n * sizeof(int)); // expect: cuda-buffer-size
}

static void move(float *to, const float *from) { cudaMemcpy(to, from, 4, cudaMemcpyDefault); }

void ontoItself(float *p, float **rows, int i) {
  move(p, p);
  cudaMemcpy(p, p + 1, sizeof(float), cudaMemcpyDeviceToDevice);
  cudaMemcpy(rows[i], rows[i + 1], sizeof(float), cudaMemcpyDeviceToDevice);
  cudaMemcpy(rows[i], rows[i], sizeof(float), cudaMemcpyDeviceToHost); // expect: cuda-memcpy-direction
}

void factors(const float *host, int n, int channels, bool wanted) {
  float *device;
  cudaMalloc(&device, n * sizeof(float));
  cudaMemset(device, 0, wanted * n * sizeof(float));
  if (channels == 1)
    cudaMemset(device, 0, channels * n * sizeof(float));
  cudaMemcpy(device, host, channels * n * sizeof(float), cudaMemcpyHostToDevice); // expect: cuda-buffer-size
}

void sums(const int *host, int n, int halo, int tag) {
  int *lacking, *whole, *tagged;
  cudaMalloc(&lacking, n + 1 * sizeof(int)); // expect: cuda-buffer-size
  cudaMemset(lacking, 0, (n + 1) * sizeof(int));
  cudaMalloc(&whole, (n + halo) * sizeof(int));
  cudaMemcpy(whole, host, sizeof(int) * n + halo, cudaMemcpyHostToDevice); // expect: cuda-buffer-size
  cudaMalloc(&tagged, sizeof(int) * n + tag);
  cudaMemset(tagged, 0, sizeof(int) * n + tag);
}
