// A runtime with just enough in it to test the harness without a GPU.
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum cudaError_t {
  cudaSuccess,
  cudaErrorInvalidValue,
  cudaErrorMemoryAllocation,
  cudaErrorCudartUnloading,
  cudaErrorNoDevice,
  cudaErrorNotReady,
  cudaErrorIllegalAddress,
  cudaErrorPeerAccessAlreadyEnabled,
  cudaErrorTensorMemoryLeak,
  cudaErrorInvalidConfiguration,
  cudaErrorUnknown
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDefault };
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
typedef struct CUstream_st *cudaStream_t;
struct cudaDeviceProp {
  const char *name;
  int major, minor, pageableMemoryAccess;
};

extern "C" {
/// Returns its argument.
cudaError_t cudaReturn(cudaError_t);
/// The next synchronization returns its argument.
cudaError_t cudaLaunch(cudaError_t);
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaGetLastError();
/// Like the real one, it has room behind each buffer.
cudaError_t cudaMalloc(void **, size_t);
cudaError_t cudaMallocManaged(void **, size_t);
cudaError_t cudaFree(void *);
cudaError_t cudaMemset(void *, int, size_t);
cudaError_t cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int);
cudaError_t cudaDriverGetVersion(int *);
const char *cudaGetErrorName(cudaError_t);
const char *cudaGetErrorString(cudaError_t);
}

// bin/nvcc turns `kernel<<<grid, block>>>` into `Launch(kernel, grid, block)`, which runs
// the threads of one axis in turn. A segmentation fault in one is an illegal address.
#define __global__
extern dim3 gridDim, blockDim, blockIdx, threadIdx;
void runThreads(dim3 Grid, dim3 Block, void (*Thread)(void *), void *Data);

template <typename... Parameters>
auto Launch(void (*Kernel)(Parameters...), dim3 Grid, dim3 Block, size_t = 0, cudaStream_t = 0) {
  return [=](Parameters... Arguments) {
    auto Thread = [&] { Kernel(Arguments...); };
    runThreads(Grid, Block, [](void *Data) { (*(decltype(Thread) *)Data)(); }, &Thread);
  };
}
