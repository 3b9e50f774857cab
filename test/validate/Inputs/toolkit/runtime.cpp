#include <cuda_runtime_api.h>

static cudaError_t Last, Pending;

cudaError_t cudaReturn(cudaError_t Status) {
  return Status == cudaSuccess ? Status : Last = Status;
}

cudaError_t cudaLaunch(cudaError_t Outcome) {
  Pending = Outcome;
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaReturn(Pending); }

cudaError_t cudaGetLastError() {
  cudaError_t Status = Last;
  Last = cudaSuccess;
  return Status;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *Device, int) {
  *Device = {"Stand-in GPU", 9, 0, 0};
  return getenv("NO_GPU") ? cudaErrorNoDevice : cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int *Version) {
  *Version = 1020;
  return cudaSuccess;
}

const char *cudaGetErrorName(cudaError_t Status) {
  switch (Status) {
  case cudaErrorInvalidValue:
    return "cudaErrorInvalidValue";
  case cudaErrorMemoryAllocation:
    return "cudaErrorMemoryAllocation";
  case cudaErrorIllegalAddress:
    return "cudaErrorIllegalAddress";
  case cudaErrorTensorMemoryLeak:
    return "cudaErrorTensorMemoryLeak";
  default:
    return "cudaErrorUnknown";
  }
}

const char *cudaGetErrorString(cudaError_t) { return "no device is present"; }
