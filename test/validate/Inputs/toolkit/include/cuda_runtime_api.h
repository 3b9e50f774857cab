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
  cudaErrorUnknown
};
struct dim3 {
  unsigned x, y, z;
};
typedef void *cudaStream_t;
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
cudaError_t cudaGetLastError();
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int);
cudaError_t cudaDriverGetVersion(int *);
const char *cudaGetErrorName(cudaError_t);
const char *cudaGetErrorString(cudaError_t);
}
