#include <cuda_runtime_api.h>
#include <setjmp.h>
#include <signal.h>
#include <string.h>

static cudaError_t Last, Pending;

cudaError_t cudaReturn(cudaError_t Status) {
  return Status == cudaSuccess ? Status : Last = Status;
}

cudaError_t cudaLaunch(cudaError_t Outcome) {
  Pending = Outcome;
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return cudaReturn(Pending); }

cudaError_t cudaDeviceReset() { return Last = Pending = cudaSuccess; }

cudaError_t cudaMalloc(void **Slot, size_t Bytes) {
  *Slot = (char *)malloc(Bytes + 8192) + 4096;
  return cudaSuccess;
}

cudaError_t cudaMallocManaged(void **Slot, size_t Bytes) { return cudaMalloc(Slot, Bytes); }

cudaError_t cudaFree(void *Memory) {
  if (Memory)
    free((char *)Memory - 4096);
  return cudaSuccess;
}

cudaError_t cudaMemset(void *To, int Byte, size_t Bytes) {
  memset(To, Byte, Bytes);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void *To, const void *From, size_t Bytes, cudaMemcpyKind) {
  memcpy(To, From, Bytes);
  return cudaSuccess;
}

dim3 gridDim, blockDim, blockIdx, threadIdx;

void runThreads(dim3 Grid, dim3 Block, void (*Thread)(void *), void *Data) {
  static sigjmp_buf Fault;
  gridDim = Grid, blockDim = Block;
  signal(SIGSEGV, [](int) { siglongjmp(Fault, 1); });
  if (!Grid.x || Block.x > 1024)
    cudaReturn(cudaErrorInvalidConfiguration);
  else if (sigsetjmp(Fault, 1))
    cudaLaunch(cudaErrorIllegalAddress);
  else
    for (blockIdx.x = 0; blockIdx.x < Grid.x; ++blockIdx.x)
      for (threadIdx.x = 0; threadIdx.x < Block.x; ++threadIdx.x)
        Thread(Data);
  signal(SIGSEGV, SIG_DFL);
}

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
  case cudaErrorInvalidConfiguration:
    return "cudaErrorInvalidConfiguration";
  default:
    return "cudaErrorUnknown";
  }
}

const char *cudaGetErrorString(cudaError_t) { return "no device is present"; }
